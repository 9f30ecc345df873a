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

/* In a character's state, the tags from SF_TAG_COUNT up stand for the integers from 0 up. */
enum { SMALL_INTEGERS = 256 - SF_TAG_COUNT };

void sf_pass_packed_value(sf_archive *archive, sf_value *value) {
  bool is_small = value->tag == SF_TAG_INTEGER && value->bits < SMALL_INTEGERS;
  int code = sf_pass_choice(archive, is_small ? SF_TAG_COUNT + (int)value->bits : (int)value->tag, SF_TAG_COUNT + SMALL_INTEGERS);
  value->tag = code < SF_TAG_COUNT ? (sf_tag)code : SF_TAG_INTEGER;
  if (code >= SF_TAG_COUNT) {
    value->bits = (uint64_t)(code - SF_TAG_COUNT);
  } else if (value->tag == SF_TAG_FLOAT) {
    double number;
    memcpy(&number, &value->bits, sizeof number);
    sf_pass_double(archive, &number);
    memcpy(&value->bits, &number, sizeof number);
  } else {
    sf_pass_payload(archive, value);
  }
}

/* LuaJIT has only floats. A whole one is written as an integer, which is what Lua 5.4 makes of such a key. */
sf_value sf_key_at(lua_State *L, int index) {
  sf_value key = sf_value_at(L, index);
  if (key.tag == SF_TAG_FLOAT && sf_is_whole(sf_float_of(&key))) {
    return (sf_value){SF_TAG_INTEGER, (uint64_t)(int64_t)sf_float_of(&key), NULL};
  }
  return key;
}
