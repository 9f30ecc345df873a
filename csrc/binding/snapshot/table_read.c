/* Restores a Lua table from bytes that have been checked. */
#include "binding/snapshot/table_read.h"

#include "binding/snapshot/edits.h"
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

static void copy_unsaved_entries(lua_State *L, int from, int to) {
  for (lua_pushnil(L); lua_next(L, from) != 0; lua_pop(L, 1)) {
    if (!is_saved_on_top(L, SF_ROLE_INNER_SETTINGS)) {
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
    copy_unsaved_entries(L, replaced, table);
  }
  read_entries(codec, archive, table, replaced);
  lua_settop(L, table);
}

/* For the key on top of the stack. `old` is SF_NO_TABLE, or a table with the settings that are being
 * replaced. */
static void push_any_value(sf_codec *codec, sf_archive *archive, const sf_value *value, int old) {
  if (value->tag == SF_TAG_TABLE) {
    push_inner_table(codec, archive, old);
  } else {
    push_value(codec, value);
  }
}

static void read_entries(sf_codec *codec, sf_archive *archive, int table, int old) {
  for (int count = sf_pass_count(archive, 0); count > 0; count--) {
    sf_value key = sf_read_value(archive), value = sf_read_value(archive);
    push_value(codec, &key);
    push_any_value(codec, archive, &value, old);
    lua_rawset(codec->L, table);
  }
}

void sf_push_saved_table(sf_codec *codec, sf_archive *archive) {
  lua_newtable(codec->L);
  read_entries(codec, archive, lua_gettop(codec->L), SF_NO_TABLE);
}

/* ---- Planning ---- */

/* Lists the saved entries in the codec. Returns how many of them the table has the key of. */
static int plan_saved_entries(sf_codec *codec, sf_archive *archive, int table, sf_role role) {
  lua_State *L = codec->L;
  int top = lua_gettop(L), shared = 0, count = sf_pass_count(archive, 0);
  if (!sf_array_reserve(&codec->entries, count)) {
    sf_fail_memory(L);
  }
  for (codec->entries.count = 0; codec->entries.count < count; lua_settop(L, top)) {
    sf_entry entry;
    entry.key = sf_read_value(archive);
    entry.value = sf_read_value(archive);
    codec->entries.items[codec->entries.count++] = entry;
    push_value(codec, &entry.key);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    sf_value present = sf_value_at(L, -1);
    shared += !lua_isnil(L, -1);
    if (entry.value.tag >= SF_TAG_TABLE || sf_compare_keys(&present, &entry.value) != 0) {
      lua_pop(L, 1);
      push_any_value(codec, archive, &entry.value, role == SF_ROLE_POLICY ? table : SF_NO_TABLE);
      sf_plan_edit(codec, table);
    }
  }
  return shared;
}

static int count_keys(lua_State *L, int table) {
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    count++;
  }
  return count;
}

static bool is_listed(const sf_codec *codec, int key_index) {
  sf_entry entry = {.key = sf_key_at(codec->L, key_index)};
  return entry.key.tag < SF_TAG_TABLE && codec->entries.count > 0 &&
         bsearch(&entry, codec->entries.items, (size_t)codec->entries.count, sizeof entry,
                 sf_compare_entries) != NULL;
}

/* The keys that the snapshot lacks go, but for the template's. A policy also keeps what a snapshot does not
 * hold, such as its hooks. */
static void plan_other_keys(sf_codec *codec, int table, sf_role role, int template) {
  lua_State *L = codec->L;
  bool has_template = template != SF_NO_TABLE && lua_istable(L, template);
  int key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, key)) {
    if (is_listed(codec, key) || (role == SF_ROLE_POLICY && !is_saved_on_top(L, role))) {
      continue;
    }
    lua_pushvalue(L, key);
    if (has_template) {
      lua_pushvalue(L, key);
      lua_rawget(L, template);
    } else {
      lua_pushnil(L);
    }
    if (role != SF_ROLE_POLICY || lua_isnil(L, -1)) {
      sf_plan_edit(codec, table);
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

void sf_plan_table(sf_codec *codec, sf_archive *archive, int table, sf_role role, int template) {
  if (role == SF_ROLE_POLICY && skip_if_unchanged(codec, archive, table)) {
    return;
  }
  if (plan_saved_entries(codec, archive, table, role) != count_keys(codec->L, table)) {
    plan_other_keys(codec, table, role, template);
  }
  codec->entries.count = 0;
}
