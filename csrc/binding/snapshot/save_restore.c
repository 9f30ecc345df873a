/* The functions behind world:save and world:restore. A snapshot holds the scene, and then the characters'
 * records. */
#include "binding/snapshot/save_restore.h"

#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/snapshot/characters.h"
#include "binding/snapshot/hook_names.h"
#include "binding/snapshot/policy.h"
#include "binding/snapshot/record_keys.h"
#include "binding/snapshot/table_codec.h"
#include "binding/snapshot/table_write.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "snapshot/snapshot.h"

/* The arguments of restore. Those of save are the first two. */
enum { ARG_WORLD = 1, ARG_RECORDS, ARG_SNAPSHOT, ARG_HOOKS };
enum { STACK_FOR_SNAPSHOT = 32 };

/* Any allocation may run a finaliser that destroys the world, so this is called again at each use. */
static sf_scene *check_scene_at_rest(lua_State *L) {
  sf_world_handle *world = sf_check_world(L);
  if (world->scene.is_locked || world->scene.events.count > 0) {
    sf_fail(L, "the world cannot be saved or restored from within one of its callbacks");
  }
  return &world->scene;
}

static void check_world_and_records(lua_State *L) {
  check_scene_at_rest(L);
  luaL_checktype(L, ARG_RECORDS, LUA_TTABLE);
}

static int l_save(lua_State *L) {
  check_world_and_records(L);
  luaL_checkstack(L, STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);
  sf_archive archive = sf_archive_begin(&codec->bytes);
  sf_scene_save(check_scene_at_rest(L), &archive);
  sf_save_characters(codec, &archive, ARG_RECORDS);
  sf_archive_seal(&archive);
  if (archive.problem != NULL) {
    sf_fail_memory(L);
  }
  lua_pushlstring(L, (const char *)codec->bytes.items, (size_t)codec->bytes.count);
  sf_return_codec(codec);
  return 1;
}

/* Checks the whole snapshot first, and changes nothing unless all of it is good. It returns one of:
 *   true               it is restored
 *   nil, problem       it is damaged, or belongs to another world
 *   false, mismatches  the Lua half must first give these records the policies that the snapshot names
 * The check allocates only for the last of these, so no finaliser runs between a check and its restore. */
static int l_restore(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, ARG_SNAPSHOT, &size);
  check_world_and_records(L);
  sf_hook_names hooks = sf_push_hook_names(L, ARG_HOOKS);
  luaL_checkstack(L, STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);

  sf_archive archive = sf_archive_open(bytes, size), trial = archive;
  sf_scene_check_snapshot(check_scene_at_rest(L), &trial);
  sf_check_characters(L, &trial, ARG_RECORDS, &hooks);
  int mismatches = lua_gettop(L);
  sf_archive_require(&trial, trial.at == trial.end, "it has bytes left over");

  if (trial.problem != NULL) {
    lua_pushnil(L);
    lua_pushstring(L, trial.problem);
  } else {
    bool is_ready = lua_isnil(L, mismatches);
    if (is_ready) {
      sf_scene_restore(check_scene_at_rest(L), &archive);
      sf_restore_characters(codec, &archive, ARG_RECORDS);
    }
    lua_pushboolean(L, is_ready);
    lua_pushvalue(L, mismatches);
  }
  sf_return_codec(codec);
  return 2;
}

/* Says why a snapshot could not hold a policy within so many bytes, or returns nothing. */
static int l_find_unsavable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  int limit = sf_check_integer(L, 2, "limit", 0, SF_NO_BYTE_LIMIT);
  sf_codec *codec = sf_borrow_codec(L);
  bool is_savable = sf_write_policy(codec, &(sf_archive){.out = &codec->bytes}, 1, limit);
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
                                       {"checksum", l_checksum},
                                       {NULL, NULL}};
  sf_set_functions_with_keys(L, FUNCTIONS);
}
