/* Saves, checks and restores the characters' records. Each pass_ function describes a piece of the format
 * once, for all three tasks. */
#include "binding/snapshot/characters.h"

#include "base/tolerances.h"
#include "binding/snapshot/policy.h"
#include "binding/snapshot/record_keys.h"
#include "binding/snapshot/table_check.h"
#include "binding/snapshot/table_read.h"
#include "binding/snapshot/table_write.h"
#include "binding/values/errors.h"

/* The input and look directions are no longer than 1, apart from rounding. */
#define MAX_INPUT_LENGTH (1 + SF_UNIT_LENGTH_TOLERANCE)
/* As in lua/surefoot/motion/teamwork.lua. */
enum { MAX_MODE_LENGTH = 32 };

typedef enum record_task { TASK_SAVE, TASK_CHECK, TASK_RESTORE } record_task;

typedef struct record_pass {
  lua_State *L;
  record_task task;
  sf_archive *archive;
  sf_codec *codec;            /* for saving and restoring */
  const sf_hook_names *hooks; /* for checking */
  int mismatches;             /* for checking: the stack index of the result */
} record_pass;

static void pass_input_table(const record_pass *pass, int input, sf_record_key key, sf_role role) {
  if (pass->task == TASK_CHECK) {
    sf_check_table_bytes(pass->archive, pass->hooks, role, SF_ROOT_TABLES);
    return;
  }
  int table = sf_push_record_table(pass->L, input, key);
  if (pass->task == TASK_SAVE) {
    sf_write_table(pass->codec, pass->archive, table, role, SF_NO_BYTE_LIMIT);
  } else {
    sf_read_table(pass->codec, pass->archive, table, role, SF_NO_TABLE);
  }
}

static void pass_input(const record_pass *pass, int record) {
  lua_State *L = pass->L;
  int input = sf_push_record_table(L, record, SF_KEY_INPUT);
  for (sf_record_key key = SF_KEY_MOVE_X; key <= SF_KEY_LOOK_Z; key++) {
    double number = pass->task == TASK_SAVE ? lua_tonumber(L, sf_push_record_value(L, input, key)) : 0;
    sf_pass_number(pass->archive, &number, -MAX_INPUT_LENGTH, MAX_INPUT_LENGTH);
    if (pass->task == TASK_RESTORE) {
      lua_pushnumber(L, number);
      sf_set_record_value(L, input, key);
    }
  }
  pass_input_table(pass, input, SF_KEY_HELD, SF_ROLE_BUTTONS);
  pass_input_table(pass, input, SF_KEY_PRESSED, SF_ROLE_BUTTONS);
  pass_input_table(pass, input, SF_KEY_AXES, SF_ROLE_AXES);
  bool was_grounded =
      pass->task == TASK_SAVE && lua_toboolean(L, sf_push_record_value(L, record, SF_KEY_WAS_GROUNDED));
  sf_pass_flag(pass->archive, &was_grounded);
  if (pass->task == TASK_RESTORE) {
    lua_pushboolean(L, was_grounded);
    sf_set_record_value(L, record, SF_KEY_WAS_GROUNDED);
  }
  lua_settop(L, input - 1);
}

/* It is empty if no policy has the body. A restore from version 1 leaves the claim to the next tick. */
static void pass_claimed_mode(const record_pass *pass, int record) {
  lua_State *L = pass->L;
  size_t length = 0;
  const char *mode = "";
  if (pass->task == TASK_SAVE) {
    mode = luaL_checklstring(L, sf_push_record_value(L, record, SF_KEY_CLAIMED_MODE), &length);
  }
  if (pass->archive->version >= 2) {
    mode = sf_pass_string(pass->archive, mode, &length);
    sf_archive_require(pass->archive, length <= MAX_MODE_LENGTH, "the name of a mode is too long");
  }
  if (pass->task == TASK_RESTORE) {
    lua_pushlstring(L, mode, length);
    sf_set_record_value(L, record, SF_KEY_CLAIMED_MODE);
  }
}

static void pass_policy(const record_pass *pass, int policies, int templates, int i) {
  lua_State *L = pass->L;
  if (pass->task == TASK_CHECK) {
    sf_check_policy_bytes(pass->archive, pass->hooks);
    return;
  }
  lua_rawgeti(L, policies, i);
  int policy = sf_check_top_is_table(L, "a policy");
  if (pass->task == TASK_RESTORE) {
    lua_rawgeti(L, templates, i);
    sf_read_policy(pass->codec, pass->archive, policy, policy + 1);
  } else if (!sf_write_policy(pass->codec, pass->archive, policy, SF_NO_BYTE_LIMIT)) {
    lua_getfield(L, policy, "name");
    const char *name = lua_tostring(L, -1);
    sf_fail(L, "cannot save the policy \"%s\": %s", name != NULL ? name : "?", lua_tostring(L, -2));
  }
  lua_settop(L, policy - 1);
}

/* Returns whether the character has the policies that the snapshot names. A check notes it if not. */
static bool pass_policy_ids(const record_pass *pass, int record) {
  lua_State *L = pass->L;
  size_t own_length = 0;
  const char *own = luaL_checklstring(L, sf_push_record_value(L, record, SF_KEY_POLICY_IDS), &own_length);
  size_t length = own_length;
  const char *names = sf_pass_string(pass->archive, own, &length);
  bool is_same = length == own_length && memcmp(names, own, length) == 0;
  if (!is_same && pass->task == TASK_CHECK) {
    if (lua_isnil(L, pass->mismatches)) {
      lua_newtable(L);
      lua_replace(L, pass->mismatches);
    }
    lua_pushvalue(L, record);
    lua_pushlstring(L, names, length);
    lua_rawset(L, pass->mismatches);
  }
  return is_same;
}

static void pass_characters(const record_pass *pass, int records) {
  lua_State *L = pass->L;
  int count = (int)lua_rawlen(L, records);
  for (int i = 1; i <= count && pass->archive->problem == NULL; i++) {
    lua_rawgeti(L, records, i);
    int record = sf_check_top_is_table(L, "a record");
    pass_input(pass, record);
    pass_claimed_mode(pass, record);
    bool has_same_names = pass_policy_ids(pass, record);
    int policies = sf_push_record_table(L, record, SF_KEY_POLICIES), own_count = (int)lua_rawlen(L, policies);
    int templates = sf_push_record_table(L, record, SF_KEY_TEMPLATES);
    int policy_count = sf_pass_count(pass->archive, own_count);
    sf_archive_require(pass->archive, policy_count == own_count || !has_same_names,
                       "a character's policies do not match their names");
    for (int j = 1; j <= policy_count && pass->archive->problem == NULL; j++) {
      pass_policy(pass, policies, templates, j);
    }
    lua_settop(L, record - 1);
  }
}

void sf_save_characters(sf_codec *codec, sf_archive *archive, int records) {
  pass_characters(&(record_pass){.L = codec->L, .task = TASK_SAVE, .archive = archive, .codec = codec},
                  records);
}

void sf_check_characters(lua_State *L, sf_archive *archive, int records, const sf_hook_names *hooks) {
  lua_pushnil(L);
  record_pass pass = {
      .L = L, .task = TASK_CHECK, .archive = archive, .hooks = hooks, .mismatches = lua_gettop(L)};
  pass_characters(&pass, records);
}

void sf_restore_characters(sf_codec *codec, sf_archive *archive, int records) {
  pass_characters(&(record_pass){.L = codec->L, .task = TASK_RESTORE, .archive = archive, .codec = codec},
                  records);
}
