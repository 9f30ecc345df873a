#include "binding/handles/timeline.h"

#include "binding/handles/fields.h"
#include "binding/handles/handle.h"

#define VERSION_TYPE "surefoot.Version"

typedef struct version {
  sf_handle *handle; /* NULL in the present version */
  bool is_collected;
} version;

/* The keys of a version's user value. They hold false in the present version. */
enum { NEXT_VERSION = 1, HANDLE };

/* The handle is alive for as long as this runs, because the version refers to it. */
static int l_collect_version(lua_State *L) {
  version *self = luaL_checkudata(L, 1, VERSION_TYPE);
  sf_handle *handle = self->handle;
  if (handle != NULL && --handle->version_count == 0 && handle->removed != NULL) {
    sf_free_object(handle->removed);
    handle->removed = NULL;
  }
  *self = (version){.is_collected = true};
  return 0;
}

static void push_new_version(lua_State *L) {
  *(version *)lua_newuserdata(L, sizeof(version)) = (version){.handle = NULL};
  lua_createtable(L, HANDLE, 0);
  for (int key = NEXT_VERSION; key <= HANDLE; key++) {
    lua_pushboolean(L, 0);
    lua_rawseti(L, -2, key);
  }
  lua_setuservalue(L, -2);
  luaL_getmetatable(L, VERSION_TYPE);
  lua_setmetatable(L, -2);
}

void sf_open_timeline(lua_State *L) {
  luaL_newmetatable(L, VERSION_TYPE);
  lua_pushcfunction(L, l_collect_version);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);
}

/* Pushes a value of the world's table of objects, and returns whether it is a version. */
static bool push_from_world(lua_State *L, int key) {
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_rawgeti(L, -1, key);
  lua_remove(L, -2);
  return lua_isuserdata(L, -1);
}

/* Pops the value. */
static void set_in_world(lua_State *L, int key) {
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_insert(L, -2);
  lua_rawseti(L, -2, key);
  lua_pop(L, 1);
}

static bool has_in_world(lua_State *L, int key) {
  bool has = push_from_world(L, key);
  lua_pop(L, 1);
  return has;
}

/* A finaliser may make the version first, while this makes its own. */
static void ensure_in_world(lua_State *L, int key) {
  if (!has_in_world(L, key)) {
    push_new_version(L);
    if (has_in_world(L, key)) {
      lua_pop(L, 1);
    } else {
      set_in_world(L, key);
    }
  }
}

void sf_push_present_version(lua_State *L) {
  ensure_in_world(L, SF_PRESENT_VERSION_KEY);
  push_from_world(L, SF_PRESENT_VERSION_KEY);
}

void sf_reserve_version(lua_State *L) {
  if (has_in_world(L, SF_PRESENT_VERSION_KEY)) {
    ensure_in_world(L, SF_SPARE_VERSION_KEY);
  }
}

/* The arguments are stack indices. With false for the last two, the version points nowhere. */
static void link_version(lua_State *L, int from, int to, int handle) {
  ((version *)lua_touserdata(L, from))->handle = lua_touserdata(L, handle);
  lua_pushvalue(L, to);
  sf_set_field(L, from, NEXT_VERSION);
  lua_pushvalue(L, handle);
  sf_set_field(L, from, HANDLE);
}

bool sf_note_new_version(lua_State *L, int handle) {
  int top = lua_gettop(L);
  bool has_versions = push_from_world(L, SF_PRESENT_VERSION_KEY) && push_from_world(L, SF_SPARE_VERSION_KEY);
  if (has_versions) {
    link_version(L, top + 1, top + 2, handle);
    ((sf_handle *)lua_touserdata(L, handle))->version_count++;
    set_in_world(L, SF_PRESENT_VERSION_KEY);
    lua_pushboolean(L, 0);
    set_in_world(L, SF_SPARE_VERSION_KEY);
  }
  lua_settop(L, top);
  return has_versions;
}

/* ---- Going back ---- */

void sf_remove_object(lua_State *L, sf_handle *handle) {
  sf_object *object = handle->object;
  lua_pushboolean(L, 0);
  set_in_world(L, object->slot + 1);
  handle->object = NULL;
  handle->removed = object;
  sf_scene_remove_object(&sf_world_of(object)->scene, object);
}

/* Removes the object if it is in the world, and otherwise puts it back. False when memory is short. */
static bool toggle(lua_State *L, sf_scene *scene, int index) {
  sf_handle *handle = lua_touserdata(L, index);
  if (handle->object != NULL) {
    sf_remove_object(L, handle);
    return true;
  }
  if (!sf_scene_put_back(scene, handle->removed)) {
    return false;
  }
  handle->object = handle->removed;
  handle->removed = NULL;
  lua_pushvalue(L, index);
  set_in_world(L, handle->object->slot + 1);
  return true;
}

/* Turns round the pointers from the version on top of the stack onward, and replaces it with the last
 * version. Each object moves to the other end of its pointer. */
static void reverse_path(lua_State *L) {
  int current = lua_gettop(L), previous = current + 1, previous_handle = current + 2;
  lua_pushboolean(L, 0);
  lua_pushboolean(L, 0);
  for (;;) {
    sf_push_field(L, current, HANDLE);
    sf_push_field(L, current, NEXT_VERSION);
    link_version(L, current, previous, previous_handle);
    if (!lua_isuserdata(L, -1)) {
      break;
    }
    lua_pushvalue(L, current);
    lua_replace(L, previous);
    lua_replace(L, current);
    lua_replace(L, previous_handle);
  }
  lua_settop(L, current);
}

/* A finaliser can get hold of a checkpoint whose versions have been collected. */
static bool is_path_whole(lua_State *L, int start) {
  bool is_whole = true;
  for (lua_pushvalue(L, start); lua_isuserdata(L, -1); lua_remove(L, -2)) {
    is_whole &= !((const version *)lua_touserdata(L, -1))->is_collected;
    sf_push_field(L, -1, NEXT_VERSION);
  }
  lua_pop(L, 1);
  return is_whole;
}

const char *sf_go_to_version(lua_State *L, sf_scene *scene, int target) {
  if (!is_path_whole(L, target)) {
    return "the checkpoint has been collected";
  }
  lua_pushvalue(L, target);
  reverse_path(L);
  int current = lua_gettop(L);
  const char *problem = NULL;
  while (problem == NULL && !lua_rawequal(L, current, target)) {
    sf_push_field(L, current, HANDLE);
    if (toggle(L, scene, current + 1)) {
      sf_push_field(L, current, NEXT_VERSION);
      lua_replace(L, current);
    } else {
      problem = "not enough memory";
    }
    lua_settop(L, current);
  }
  /* If it has stopped short, the rest of the path must point back to where it is. */
  lua_pushvalue(L, current);
  set_in_world(L, SF_PRESENT_VERSION_KEY);
  reverse_path(L);
  lua_pop(L, 1);
  return problem;
}
