/* surefoot.importer: turns a level's bytes into Lua lists. Only surefoot.level calls it. */
#include "importer/module.h"

#include "base/pin.h"
#include "importer/import.h"
#include "importer/level.h"

#include <assimp/cimport.h>
#include <lauxlib.h>

#define SCENE_TYPE "surefoot.importer.scene"

/* A level and the files that it refers to. */
enum { MAX_FILES = 257 };
/* The arguments of `read`. */
enum { ARG_NAMES = 1, ARG_CONTENTS, ARG_SCALE_X, ARG_SCALE_Y, ARG_SCALE_Z, ARG_Z_IS_UP };

static int push_failure(lua_State *L, const char *cause, const char *missing_file) {
  lua_pushnil(L);
  lua_pushstring(L, cause);
  if (missing_file[0] == '\0') {
    return 2;
  }
  lua_pushstring(L, missing_file);
  return 3;
}

/* Returns the string at list[index], which the list keeps alive, or NULL. */
static const char *listed_string(lua_State *L, int list, int index, size_t *size) {
  lua_rawgeti(L, list, index);
  const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, size) : NULL;
  lua_pop(L, 1);
  return text;
}

static size_t check_files(lua_State *L, sf_import_file *files) {
  luaL_checktype(L, ARG_NAMES, LUA_TTABLE);
  luaL_checktype(L, ARG_CONTENTS, LUA_TTABLE);
  int count = 0;
  for (const char *name; (name = listed_string(L, ARG_NAMES, count + 1, NULL)) != NULL; count++) {
    luaL_argcheck(L, count < MAX_FILES, ARG_NAMES, "too many files");
    sf_import_file *file = &files[count];
    file->name = name;
    file->bytes = listed_string(L, ARG_CONTENTS, count + 1, &file->size);
    /* Assimp aborts on an empty file. */
    luaL_argcheck(L, file->bytes && file->size > 0, ARG_CONTENTS, "bytes expected for each name");
  }
  luaL_argcheck(L, count > 0, ARG_NAMES, "a name expected");
  return (size_t)count;
}

static sf_placement check_placement(lua_State *L) {
  double x = luaL_checknumber(L, ARG_SCALE_X), y = luaL_checknumber(L, ARG_SCALE_Y),
         z = luaL_checknumber(L, ARG_SCALE_Z);
  if (lua_toboolean(L, ARG_Z_IS_UP)) {
    return (sf_placement){{{x, 0, 0, 0}, {0, 0, y, 0}, {0, -z, 0, 0}}};
  }
  return (sf_placement){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

static void release_scene(const struct aiScene **scene) {
  aiReleaseImport(*scene);
  *scene = NULL;
}

static int l_release_scene(lua_State *L) {
  release_scene(luaL_checkudata(L, 1, SCENE_TYPE));
  return 0;
}

/* The collector frees the scene if Lua runs out of memory while the lists are made. */
static const struct aiScene **push_scene_owner(lua_State *L) {
  const struct aiScene **scene = lua_newuserdata(L, sizeof(void *));
  *scene = NULL;
  luaL_getmetatable(L, SCENE_TYPE);
  lua_setmetatable(L, -2);
  return scene;
}

/* Returns the level; or nil, the cause, and the name of a missing file if there is one. */
static int l_read(lua_State *L) {
  sf_import_file files[MAX_FILES];
  sf_placement placement = check_placement(L);
  const struct aiScene **scene = push_scene_owner(L);
  size_t count = check_files(L, files);

  sf_import_failure failure;
  *scene = sf_import_scene(files, count, &failure);
  if (!*scene) {
    return push_failure(L, failure.cause, failure.missing_file);
  }
  const char *problem = sf_push_level(L, *scene, &placement);
  release_scene(scene);
  return problem != NULL ? push_failure(L, problem, "") : 1;
}

int luaopen_surefoot_importer(lua_State *L) {
  sf_pin_module();
  luaL_newmetatable(L, SCENE_TYPE);
  lua_pushcfunction(L, l_release_scene);
  lua_setfield(L, -2, "__gc");

  lua_createtable(L, 0, 3);
  lua_pushliteral(L, SUREFOOT_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushcfunction(L, l_read);
  lua_setfield(L, -2, "read");
  lua_pushinteger(L, MAX_FILES);
  lua_setfield(L, -2, "maxFiles");
  return 1;
}
