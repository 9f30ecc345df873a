/* Describes a Lua value for a snapshot. */
#include "binding/snapshot/value.h"

#include <math.h>

/* Every NaN gets the same bits, so that equal states give equal bytes. */
static sf_value number_at(lua_State *L, int index) {
#if LUA_VERSION_NUM > 501
  if (lua_isinteger(L, index)) {
    return (sf_value){SF_TAG_INTEGER, (uint64_t)lua_tointeger(L, index), NULL};
  }
#endif
  static const uint64_t QUIET_NAN = UINT64_C(0x7FF8000000000000);
  double number = lua_tonumber(L, index);
  sf_value value = {SF_TAG_FLOAT, QUIET_NAN, NULL};
  if (!isnan(number)) {
    memcpy(&value.bits, &number, sizeof number);
  }
  return value;
}

sf_value sf_value_at(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TSTRING: {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    return (sf_value){SF_TAG_STRING, length, text};
  }
  case LUA_TNUMBER:
    return number_at(L, index);
  case LUA_TBOOLEAN:
    return (sf_value){lua_toboolean(L, index) ? SF_TAG_TRUE : SF_TAG_FALSE, 0, NULL};
  case LUA_TTABLE:
    return (sf_value){sf_is_data_table(L, index) ? SF_TAG_TABLE : SF_TAG_UNSAVABLE, 0, NULL};
  default:
    return (sf_value){SF_TAG_UNSAVABLE, 0, NULL};
  }
}
