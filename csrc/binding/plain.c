/* What reading and writing plain data share. */
#include "binding/plain.h"

/* Its address is the registry's key for the codec that is not in use. */
static const char spare_key = 'k';

static int l_free_codec(lua_State *L) {
  sf_codec *codec = lua_touserdata(L, 1);
  free(codec->bytes.items);
  free(codec->entries.items);
  *codec = (sf_codec){.L = NULL};
  return 0;
}

static void push_new_codec(lua_State *L) {
  sf_codec *codec = lua_newuserdata(L, sizeof *codec);
  *codec = (sf_codec){.L = NULL};
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, l_free_codec);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_newtable(L);
  lua_setuservalue(L, -2);
}

static void push_spare_key(lua_State *L) {
  lua_pushlightuserdata(L, (void *)&spare_key);
}

sf_codec *sf_borrow_codec(lua_State *L) {
  push_spare_key(L);
  lua_rawget(L, LUA_REGISTRYINDEX);
  push_spare_key(L);
  lua_pushboolean(L, 0);
  lua_rawset(L, LUA_REGISTRYINDEX);
  if (!lua_isuserdata(L, -1)) {
    lua_pop(L, 1);
    push_new_codec(L);
  }
  sf_codec *codec = lua_touserdata(L, -1);
  lua_getuservalue(L, -1);
  codec->L = L;
  codec->ledger = lua_gettop(L);
  codec->byte_limit = INT32_MAX;
  codec->bytes.count = 0;
  return codec;
}

void sf_return_codec(sf_codec *codec) {
  push_spare_key(codec->L);
  lua_pushvalue(codec->L, codec->ledger - 1);
  lua_rawset(codec->L, LUA_REGISTRYINDEX);
}

void sf_begin_numbering(sf_codec *codec, int roots) {
  codec->roots = roots;
  codec->numbered = SF_ROOT_TABLES;
}

void sf_end_numbering(sf_codec *codec) {
  lua_State *L = codec->L;
  for (; codec->numbered > SF_ROOT_TABLES; codec->numbered--) {
    lua_rawgeti(L, codec->ledger, codec->numbered);
    lua_pushnil(L);
    lua_rawset(L, codec->ledger);
    lua_pushboolean(L, 0);
    lua_rawseti(L, codec->ledger, codec->numbered);
  }
}

void sf_number_table(sf_codec *codec) {
  lua_State *L = codec->L;
  lua_pushvalue(L, -1);
  lua_rawseti(L, codec->ledger, ++codec->numbered);
  lua_pushvalue(L, -1);
  lua_pushinteger(L, codec->numbered);
  lua_rawset(L, codec->ledger);
}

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
    return (sf_value){sf_is_plain_table(L, index) ? SF_TAG_TABLE : SF_TAG_NOT_PLAIN, 0, NULL};
  default:
    return (sf_value){SF_TAG_NOT_PLAIN, 0, NULL};
  }
}
