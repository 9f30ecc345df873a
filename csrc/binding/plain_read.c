#include "binding/plain.h"

enum { STACK_PER_LEVEL = 8, NO_TABLE = 0 };

/* ---- Checking ---- */

/* No setting may take the place of a policy's name, state or hooks. */
static bool is_reserved(const sf_value *key) {
  static const char *const WORDS[] = {"name",          "state", "tick",    "onLand",
                                      "onLeaveGround", "onHit", "onCrush", "onRemove"};
  for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
    if (sf_is_word(key, WORDS[i])) {
      return true;
    }
  }
  return false;
}

static bool is_key(const sf_value *key) {
  return key->tag < SF_TAG_TABLE &&
         (key->tag != SF_TAG_FLOAT || !(isnan(sf_float_of(key)) || sf_is_whole(sf_float_of(key))));
}

static bool suits(const sf_entry *entry, sf_role role) {
  const sf_value *value = &entry->value;
  switch (role) {
  case SF_ROLE_POLICY:
    return !is_reserved(&entry->key);
  case SF_ROLE_BUTTONS:
    return entry->key.tag == SF_TAG_STRING && value->tag == SF_TAG_TRUE;
  case SF_ROLE_AXES:
    return entry->key.tag == SF_TAG_STRING && value->tag == SF_TAG_FLOAT &&
           fabs(sf_float_of(value)) <= SF_MAX_LENGTH;
  default:
    return true;
  }
}

static sf_value read_value(sf_archive *archive) {
  sf_value value = {SF_TAG_FALSE, 0, NULL};
  sf_pass_value(archive, &value);
  return value;
}

static void check_entries(sf_archive *archive, sf_role role, int *numbered, int depth) {
  sf_archive_require(archive, depth <= SF_MAX_NESTING, "its tables are nested too deeply");
  int count = sf_pass_count(archive, 0);
  sf_value last_key = {SF_TAG_FALSE, 0, NULL};
  for (int i = 0; i < count && archive->problem == NULL; i++) {
    sf_entry entry;
    entry.key = read_value(archive);
    entry.value = read_value(archive);
    bool is_in_order = i == 0 || sf_compare_keys(&last_key, &entry.key) < 0;
    sf_archive_require(archive, is_key(&entry.key) && is_in_order && suits(&entry, role),
                       "a table has an entry that it cannot have");
    last_key = entry.key;
    if (entry.value.tag == SF_TAG_SAME_TABLE) {
      sf_archive_require(archive, entry.value.bits >= 1 && entry.value.bits <= (uint64_t)*numbered,
                         "it names a table that is not there");
    } else if (entry.value.tag == SF_TAG_TABLE) {
      ++*numbered;
      check_entries(archive, sf_role_within(role), numbered, depth + 1);
    }
  }
}

void sf_check_table_bytes(sf_archive *archive, sf_role role, int *numbered) {
  check_entries(archive, role, numbered, 0);
}

/* ---- Reading ---- */

/* Any but a new table. */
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
      lua_pushvalue(L, codec->roots + (int)value->bits - 1);
    } else {
      lua_rawgeti(L, codec->ledger, (int)value->bits);
    }
    break;
  default:
    lua_pushboolean(L, value->tag == SF_TAG_TRUE);
  }
}

static bool is_written_on_top(lua_State *L, sf_role role) {
  return sf_is_written(&(sf_entry){sf_value_at(L, -2), sf_value_at(L, -1)}, role);
}

/* Copies the entries that a snapshot holds, or those that it passes over. */
static void copy_entries(lua_State *L, int from, int to, sf_role role, bool written) {
  for (lua_pushnil(L); lua_next(L, from) != 0; lua_pop(L, 1)) {
    if (is_written_on_top(L, role) == written) {
      lua_pushvalue(L, -2);
      lua_pushvalue(L, -2);
      lua_rawset(L, to);
    }
  }
}

static void read_entries(sf_codec *codec, sf_archive *archive, int table, int old);

/* For the key on top of the stack. Functions and the game's objects move over from the table that it
 * replaces, which is found in `old`. */
static void push_inner_table(sf_codec *codec, sf_archive *archive, int old) {
  lua_State *L = codec->L;
  luaL_checkstack(L, STACK_PER_LEVEL, NULL);
  lua_newtable(L);
  sf_number_table(codec);
  int table = lua_gettop(L), replaced = NO_TABLE;
  if (old != NO_TABLE) {
    lua_pushvalue(L, -2);
    lua_rawget(L, old);
    replaced = sf_is_plain_table(L, -1) ? table + 1 : NO_TABLE;
  }
  if (replaced != NO_TABLE) {
    copy_entries(L, replaced, table, SF_ROLE_INNER_SETTINGS, false);
  }
  read_entries(codec, archive, table, replaced);
  lua_settop(L, table);
}

static void read_entries(sf_codec *codec, sf_archive *archive, int table, int old) {
  for (int count = sf_pass_count(archive, 0); count > 0; count--) {
    sf_value key = read_value(archive), value = read_value(archive);
    push_value(codec, &key);
    if (value.tag == SF_TAG_TABLE) {
      push_inner_table(codec, archive, old);
    } else {
      push_value(codec, &value);
    }
    lua_rawset(codec->L, table);
  }
}

static void clear(lua_State *L, int table, sf_role role) {
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    if (role != SF_ROLE_POLICY || is_written_on_top(L, role)) {
      lua_pushvalue(L, -2);
      lua_pushnil(L);
      lua_rawset(L, table);
    }
  }
}

/* Settings seldom change, and are then left alone, with every table in them. */
static bool skip_if_unchanged(sf_codec *codec, sf_archive *archive, int policy) {
  sf_archive now = {.out = &codec->bytes};
  codec->bytes.count = 0;
  sf_write_table(codec, &now, policy, SF_ROLE_POLICY);
  size_t size = (size_t)codec->bytes.count;
  if (now.problem == NULL && size <= (size_t)(archive->end - archive->at) &&
      memcmp(codec->bytes.items, archive->at, size) == 0) {
    archive->at += size;
    return true;
  }
  sf_end_numbering(codec);
  return false;
}

void sf_read_table(sf_codec *codec, sf_archive *archive, int table, sf_role role) {
  lua_State *L = codec->L;
  if (role != SF_ROLE_POLICY) {
    clear(L, table, role);
    read_entries(codec, archive, table, NO_TABLE);
  } else if (!skip_if_unchanged(codec, archive, table)) {
    lua_newtable(L);
    int old = lua_gettop(L);
    copy_entries(L, table, old, role, true);
    clear(L, table, role);
    read_entries(codec, archive, table, old);
    lua_pop(L, 1);
  }
}
