/* Describes a Lua value for a snapshot. */
#include "binding/snapshot/value.h"

#include "snapshot/packing.h"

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

/* In a character's state, a value's first byte is the code of a float, or else a tag or a small integer. */
enum { FIRST_TAG = SF_NUMBER_CODES, FIRST_INTEGER = FIRST_TAG + SF_TAG_COUNT, CODE_COUNT = 256 };

static int code_for(const sf_archive *archive, const sf_value *value) {
  if (value->tag == SF_TAG_FLOAT) {
    return sf_code_for_number(archive, sf_float_of(value));
  }
  bool is_small = value->tag == SF_TAG_INTEGER && value->bits < CODE_COUNT - FIRST_INTEGER;
  return is_small ? FIRST_INTEGER + (int)value->bits : FIRST_TAG + (int)value->tag;
}

void sf_pass_packed_value(sf_archive *archive, sf_value *value) {
  int code = sf_pass_choice(archive, code_for(archive, value), CODE_COUNT);
  if (code < FIRST_TAG) {
    double number = sf_pass_number_after_code(archive, code, sf_float_of(value));
    value->tag = SF_TAG_FLOAT;
    memcpy(&value->bits, &number, sizeof number);
  } else if (code < FIRST_INTEGER) {
    value->tag = (sf_tag)(code - FIRST_TAG);
    sf_pass_payload(archive, value);
  } else {
    *value = (sf_value){SF_TAG_INTEGER, (uint64_t)(code - FIRST_INTEGER), NULL};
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
