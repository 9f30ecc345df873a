/* Keeps the codec's scratch memory between calls, and numbers the tables of a policy. */
#include "binding/snapshot/table_codec.h"

/* Its address is the registry's key for the codec that is not in use. */
static const char spare_key = 'k';

/* In `tables_seen`, where no table has that number. */
enum { EDITS_KEY = 0 };

static int l_free_codec(lua_State *L) {
  sf_codec *codec = lua_touserdata(L, 1);
  free(codec->bytes.items);
  free(codec->entries.items);
  sf_free_object_table(&codec->objects);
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
  lua_newtable(L);
  lua_rawseti(L, -2, EDITS_KEY);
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
  codec->tables_seen = lua_gettop(L);
  lua_rawgeti(L, -1, EDITS_KEY);
  codec->edits = lua_gettop(L);
  codec->edit_count = codec->bytes.count = codec->entries.count = 0;
  return codec;
}

void sf_return_codec(sf_codec *codec) {
  push_spare_key(codec->L);
  lua_pushvalue(codec->L, codec->tables_seen - 1);
  lua_rawset(codec->L, LUA_REGISTRYINDEX);
}

void sf_begin_numbering(sf_codec *codec, int policy) {
  codec->policy = policy;
  codec->table_count = SF_ROOT_TABLES;
}

void sf_number_table(sf_codec *codec) {
  lua_State *L = codec->L;
  lua_pushvalue(L, -1);
  lua_rawseti(L, codec->tables_seen, ++codec->table_count);
  lua_pushvalue(L, -1);
  lua_pushinteger(L, codec->table_count);
  lua_rawset(L, codec->tables_seen);
}

void sf_end_numbering(sf_codec *codec) {
  lua_State *L = codec->L;
  for (; codec->table_count > SF_ROOT_TABLES; codec->table_count--) {
    lua_rawgeti(L, codec->tables_seen, codec->table_count);
    lua_pushnil(L);
    lua_rawset(L, codec->tables_seen);
    lua_pushboolean(L, 0);
    lua_rawseti(L, codec->tables_seen, codec->table_count);
  }
}
