/* A snapshot is the scene, and then each character's input and policies, which live in its record. */
#include "snapshot/snapshot.h"

#include "binding/plain.h"
#include "binding/types.h"

/* The keys of a record and of its input, which are upvalues so that no string is looked up twice. */
typedef enum key { INPUT, ROSTER, POLICIES, WAS_GROUNDED, STATE, HELD, PRESSED, AXES, FIRST_NUMBER } key;
static const char *const KEYS[] = {"input", "roster", "policies", "wasGrounded", "state", "held",  "pressed",
                                   "axes",  "moveX",  "moveY",    "moveZ",       "lookX", "lookY", "lookZ"};
enum { KEY_COUNT = sizeof KEYS / sizeof *KEYS, STACK_NEEDED = 32 };

/* The arguments of save and restore. */
enum { WORLD = 1, RECORDS, SNAPSHOT, ROSTERS };

/* The wish and the facing are no longer than 1, but for rounding. */
#define MAX_INPUT (1 + 1e-6)

typedef enum task { SAVE, CHECK, RESTORE } task;

typedef struct walk {
  lua_State *L;
  task task;
  sf_archive *archive;
  sf_codec *codec;
} walk;

/* Returns the value's index. */
static int push_field(lua_State *L, int table, int which) {
  lua_pushvalue(L, lua_upvalueindex(which + 1));
  lua_rawget(L, table);
  return lua_gettop(L);
}

static void set_field(lua_State *L, int table, int which) {
  lua_pushvalue(L, lua_upvalueindex(which + 1));
  lua_insert(L, -2);
  lua_rawset(L, table);
}

static int check_top_is_table(lua_State *L, const char *name) {
  if (!lua_istable(L, -1)) {
    sf_fail_value(L, -1, name, "a table");
  }
  return lua_gettop(L);
}

static int push_table_field(lua_State *L, int table, int which) {
  push_field(L, table, which);
  return check_top_is_table(L, KEYS[which]);
}

/* ---- A character ---- */

static void pass_input_table(const walk *w, int input, key which, sf_role role) {
  if (w->task == CHECK) {
    sf_check_table_bytes(w->archive, role, &(int){SF_ROOT_TABLES});
  } else {
    (w->task == SAVE ? sf_write_table : sf_read_table)(w->codec, w->archive,
                                                       push_table_field(w->L, input, which), role);
  }
}

static void pass_input(const walk *w, int record) {
  lua_State *L = w->L;
  int input = push_table_field(L, record, INPUT);
  for (int which = FIRST_NUMBER; which < KEY_COUNT; which++) {
    double number = w->task == SAVE ? lua_tonumber(L, push_field(L, input, which)) : 0;
    sf_pass_number(w->archive, &number, -MAX_INPUT, MAX_INPUT);
    if (w->task == RESTORE) {
      lua_pushnumber(L, number);
      set_field(L, input, which);
    }
  }
  pass_input_table(w, input, HELD, SF_ROLE_BUTTONS);
  pass_input_table(w, input, PRESSED, SF_ROLE_BUTTONS);
  pass_input_table(w, input, AXES, SF_ROLE_AXES);
  bool was_grounded = w->task == SAVE && lua_toboolean(L, push_field(L, record, WAS_GROUNDED));
  sf_pass_flag(w->archive, &was_grounded);
  if (w->task == RESTORE) {
    lua_pushboolean(L, was_grounded);
    set_field(L, record, WAS_GROUNDED);
  }
  lua_settop(L, input - 1);
}

/* Pushes what is wrong with the policy at `roots`, if anything is. */
static bool write_policy(sf_codec *codec, sf_archive *archive) {
  lua_State *L = codec->L;
  const char *part = "a setting";
  codec->bad_key[0] = '\0';
  sf_write_table(codec, archive, codec->roots, SF_ROLE_POLICY);
  if (archive->problem == NULL) {
    part = "the state";
    if (lua_istable(L, codec->roots + 1)) {
      sf_write_table(codec, archive, codec->roots + 1, SF_ROLE_STATE);
    } else {
      sf_archive_refuse(archive, "must be a table");
    }
  }
  sf_end_numbering(codec);
  if (archive->problem == SF_ARCHIVE_NO_MEMORY) {
    sf_fail_memory(L);
  }
  if (archive->problem != NULL) {
    lua_pushfstring(L, codec->bad_key[0] != '\0' ? "%s %s (see \"%s\")" : "%s %s", part, archive->problem,
                    codec->bad_key);
  }
  return archive->problem == NULL;
}

static void save_policy(const walk *w, int policy) {
  if (!write_policy(w->codec, w->archive)) {
    lua_getfield(w->L, policy, "name");
    const char *name = lua_tostring(w->L, -1);
    sf_fail(w->L, "cannot save the policy \"%s\": %s", name != NULL ? name : "?", lua_tostring(w->L, -2));
  }
}

static void restore_policy(const walk *w, int policy) {
  lua_State *L = w->L;
  if (!lua_istable(L, policy + 1)) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_replace(L, policy + 1);
    set_field(L, policy, STATE);
  }
  sf_read_table(w->codec, w->archive, policy, SF_ROLE_POLICY);
  sf_read_table(w->codec, w->archive, policy + 1, SF_ROLE_STATE);
  sf_end_numbering(w->codec);
}

static void pass_policy(const walk *w, int policies, int i) {
  if (w->task == CHECK) {
    int numbered = SF_ROOT_TABLES;
    sf_check_table_bytes(w->archive, SF_ROLE_POLICY, &numbered);
    sf_check_table_bytes(w->archive, SF_ROLE_STATE, &numbered);
    return;
  }
  lua_rawgeti(w->L, policies, i);
  int policy = check_top_is_table(w->L, "a policy");
  push_field(w->L, policy, STATE);
  sf_begin_numbering(w->codec, policy);
  (w->task == SAVE ? save_policy : restore_policy)(w, policy);
  lua_settop(w->L, policy - 1);
}

/* Returns whether the character has the policies that the snapshot has. A check notes those that do not. */
static bool pass_roster(const walk *w, int record) {
  lua_State *L = w->L;
  size_t own_length = 0;
  const char *own = luaL_checklstring(L, push_field(L, record, ROSTER), &own_length);
  size_t length = own_length;
  const char *roster = sf_pass_string(w->archive, own, &length);
  bool is_same = length == own_length && memcmp(roster, own, length) == 0;
  if (!is_same && w->task == CHECK) {
    if (lua_isnil(L, ROSTERS)) {
      lua_newtable(L);
      lua_replace(L, ROSTERS);
    }
    lua_pushvalue(L, record);
    lua_pushlstring(L, roster, length);
    lua_rawset(L, ROSTERS);
  }
  return is_same;
}

static void pass_characters(const walk *w) {
  lua_State *L = w->L;
  int count = (int)lua_rawlen(L, RECORDS);
  for (int i = 1; i <= count && w->archive->problem == NULL; i++) {
    lua_rawgeti(L, RECORDS, i);
    int record = check_top_is_table(L, "a record");
    pass_input(w, record);
    bool has_same_roster = pass_roster(w, record);
    int policies = push_table_field(L, record, POLICIES), own_count = (int)lua_rawlen(L, policies);
    int policy_count = sf_pass_count(w->archive, own_count);
    sf_archive_require(w->archive, policy_count == own_count || !has_same_roster,
                       "a character's policies do not match their names");
    for (int j = 1; j <= policy_count && w->archive->problem == NULL; j++) {
      pass_policy(w, policies, j);
    }
    lua_settop(L, record - 1);
  }
}

/* ---- The world ---- */

static sf_scene *check_scene_at_rest(lua_State *L) {
  sf_world_handle *world = sf_check_world(L);
  if (world->scene.is_locked || world->scene.events.count > 0) {
    sf_fail(L, "the world cannot be saved or restored from within one of its callbacks");
  }
  return &world->scene;
}

static sf_codec *begin(lua_State *L) {
  check_scene_at_rest(L);
  luaL_checktype(L, RECORDS, LUA_TTABLE);
  lua_settop(L, SNAPSHOT);
  luaL_checkstack(L, STACK_NEEDED, NULL);
  lua_pushnil(L);
  return sf_borrow_codec(L);
}

static int l_save(lua_State *L) {
  sf_codec *codec = begin(L);
  sf_archive archive = sf_archive_begin(&codec->bytes);
  sf_scene_save(check_scene_at_rest(L), &archive);
  pass_characters(&(walk){L, SAVE, &archive, codec});
  sf_archive_seal(&archive);
  if (archive.problem != NULL) {
    sf_fail_memory(L);
  }
  lua_pushlstring(L, (const char *)codec->bytes.items, (size_t)codec->bytes.count);
  sf_return_codec(codec);
  return 1;
}

/* Returns true; or nil and a problem; or false and, by record, the rosters that must be put in place first.
 * Only that last answer allocates while checking, so no finaliser runs between a check and a restore. */
static int l_restore(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, SNAPSHOT, &size);
  sf_codec *codec = begin(L);
  sf_archive archive = sf_archive_open(bytes, size), trial = archive;
  sf_scene_check_snapshot(check_scene_at_rest(L), &trial);
  pass_characters(&(walk){L, CHECK, &trial, codec});
  sf_archive_require(&trial, trial.at == trial.end, "it has bytes left over");
  if (trial.problem != NULL) {
    lua_pushnil(L);
    lua_pushstring(L, trial.problem);
  } else {
    bool is_ready = lua_isnil(L, ROSTERS);
    if (is_ready) {
      sf_scene_restore(check_scene_at_rest(L), &archive);
      pass_characters(&(walk){L, RESTORE, &archive, codec});
    }
    lua_pushboolean(L, is_ready);
    lua_pushvalue(L, ROSTERS);
  }
  sf_return_codec(codec);
  return 2;
}

/* Says why a snapshot could not hold a policy within so many bytes, or returns nothing. */
static int l_find_unsavable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  int limit = sf_check_integer(L, 2, "limit", 0, INT32_MAX);
  lua_settop(L, 1);
  push_field(L, 1, STATE);
  sf_codec *codec = sf_borrow_codec(L);
  codec->byte_limit = limit;
  sf_begin_numbering(codec, 1);
  bool is_savable = write_policy(codec, &(sf_archive){.out = &codec->bytes});
  sf_return_codec(codec);
  return is_savable ? 0 : 1;
}

static int l_checksum(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  uint64_t checksum = sf_checksum((const uint8_t *)text, size);
  char bytes[sizeof checksum];
  sf_copy_little_endian(bytes, &checksum, sizeof checksum);
  lua_pushlstring(L, bytes, sizeof bytes);
  return 1;
}

void sf_open_snapshot_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"save", l_save},
                                       {"restore", l_restore},
                                       {"findUnsavable", l_find_unsavable},
                                       {"checksum", l_checksum}};
  luaL_checkstack(L, KEY_COUNT, NULL);
  for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
    for (int which = 0; which < KEY_COUNT; which++) {
      lua_pushstring(L, KEYS[which]);
    }
    lua_pushcclosure(L, FUNCTIONS[i].func, KEY_COUNT);
    lua_setfield(L, -2, FUNCTIONS[i].name);
  }
}
