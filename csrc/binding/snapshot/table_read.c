/* Restores a Lua table from bytes that have been checked. */
#include "binding/snapshot/table_read.h"

#include "binding/snapshot/table_write.h"
#include "binding/snapshot/value.h"

enum { STACK_PER_TABLE_READ = 8 };

/* Pushes any value but one with SF_TAG_TABLE. */
static void push_value(const sf_codec *codec, const sf_value *value) {
  lua_State *L = codec->L;
  int64_t integer;
  switch (value->tag) {
  case SF_TAG_STRING:
    lua_pushlstring(L, value->text, (size_t)value->bits);
    break;
  case SF_TAG_FLOAT:
    lua_pushnumber(L, sf_float_of(value));
    break;
  case SF_TAG_INTEGER:
    memcpy(&integer, &value->bits, sizeof integer);
#if LUA_VERSION_NUM == 501
    lua_pushnumber(L, (double)integer);
#else
    lua_pushinteger(L, integer);
#endif
    break;
  case SF_TAG_SAME_TABLE:
    if (value->bits <= SF_ROOT_TABLES) {
      lua_pushvalue(L, codec->policy + (int)value->bits - 1);
    } else {
      lua_rawgeti(L, codec->tables_seen, (int)value->bits);
    }
    break;
  default:
    lua_pushboolean(L, value->tag == SF_TAG_TRUE);
  }
}

/* Whether a snapshot would hold the key and the value on top of the stack. */
static bool is_saved_on_top(lua_State *L, sf_role role) {
  return sf_is_saved(&(sf_entry){sf_value_at(L, -2), sf_value_at(L, -1)}, role);
}

/* Copies the entries that a snapshot holds if `saved` is true, and the others if it is false. */
static void copy_entries(lua_State *L, int from, int to, sf_role role, bool saved) {
  for (lua_pushnil(L); lua_next(L, from) != 0; lua_pop(L, 1)) {
    if (is_saved_on_top(L, role) == saved) {
      lua_pushvalue(L, -2);
      lua_pushvalue(L, -2);
      lua_rawset(L, to);
    }
  }
}

static void read_entries(sf_codec *codec, sf_archive *archive, int table, int old);

/* Pushes a new table for the key on top of the stack. If `old` has a table under that key, the new one takes
 * over what a snapshot cannot hold of it: its functions and the game's objects. */
static void push_inner_table(sf_codec *codec, sf_archive *archive, int old) {
  lua_State *L = codec->L;
  luaL_checkstack(L, STACK_PER_TABLE_READ, NULL);
  lua_newtable(L);
  sf_number_table(codec);
  int table = lua_gettop(L), replaced = SF_NO_TABLE;
  if (old != SF_NO_TABLE) {
    lua_pushvalue(L, -2);
    lua_rawget(L, old);
    replaced = sf_is_data_table(L, -1) ? table + 1 : SF_NO_TABLE;
  }
  if (replaced != SF_NO_TABLE) {
    copy_entries(L, replaced, table, SF_ROLE_INNER_SETTINGS, false);
  }
  read_entries(codec, archive, table, replaced);
  lua_settop(L, table);
}

/* `old` is SF_NO_TABLE, or the stack index of a table with the settings that are being replaced. */
static void read_entries(sf_codec *codec, sf_archive *archive, int table, int old) {
  for (int count = sf_pass_count(archive, 0); count > 0; count--) {
    sf_value key = sf_read_value(archive), value = sf_read_value(archive);
    push_value(codec, &key);
    if (value.tag == SF_TAG_TABLE) {
      push_inner_table(codec, archive, old);
    } else {
      push_value(codec, &value);
    }
    lua_rawset(codec->L, table);
  }
}

/* Empties a table, but for the template's keys. A policy also keeps what a snapshot does not hold, such as
 * its hooks. */
static void clear(lua_State *L, int table, sf_role role, int template) {
  bool has_template = template != SF_NO_TABLE && lua_istable(L, template);
  int top = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, top + 1)) {
    bool is_kept = role == SF_ROLE_POLICY && !is_saved_on_top(L, role);
    lua_pushvalue(L, -2);
    if (has_template) {
      lua_pushvalue(L, -1);
      lua_rawget(L, template);
    } else {
      lua_pushnil(L);
    }
    if (!is_kept && (role != SF_ROLE_POLICY || lua_isnil(L, -1))) {
      lua_rawset(L, table);
    }
  }
}

/* Reads past a policy's settings if it has those already. Settings seldom change, so most restores leave them
 * alone and make no new tables for them. */
static bool skip_if_unchanged(sf_codec *codec, sf_archive *archive, int policy) {
  sf_archive current = {.out = &codec->bytes};
  codec->bytes.count = 0;
  sf_write_table(codec, &current, policy, SF_ROLE_POLICY, SF_NO_BYTE_LIMIT);
  size_t size = (size_t)codec->bytes.count;
  if (current.problem == NULL && size <= (size_t)(archive->end - archive->at) &&
      memcmp(codec->bytes.items, archive->at, size) == 0) {
    archive->at += size;
    return true;
  }
  sf_end_numbering(codec);
  return false;
}

void sf_read_table(sf_codec *codec, sf_archive *archive, int table, sf_role role, int template) {
  lua_State *L = codec->L;
  if (role != SF_ROLE_POLICY) {
    clear(L, table, role, template);
    read_entries(codec, archive, table, SF_NO_TABLE);
  } else if (!skip_if_unchanged(codec, archive, table)) {
    lua_newtable(L);
    int old = lua_gettop(L);
    copy_entries(L, table, old, role, true);
    clear(L, table, role, template);
    read_entries(codec, archive, table, old);
    lua_pop(L, 1);
  }
}
