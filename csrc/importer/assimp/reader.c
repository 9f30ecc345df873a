#include "importer/assimp/reader.h"

#include "importer/assimp/import.h"
#include "importer/assimp/parts.h"

#include <assimp/cimport.h>

#define SCENE_TYPE "surefoot.importer.scene"

enum { ARG_NAME = 1, ARG_BYTES, ARG_PLACEMENT };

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

static int l_read(lua_State *L) {
  sf_import_file file = {.name = luaL_checkstring(L, ARG_NAME)};
  file.bytes = luaL_checklstring(L, ARG_BYTES, &file.size);
  luaL_argcheck(L, file.size > 0, ARG_BYTES, "Assimp aborts on an empty file");
  sf_placement placement = sf_check_placement(L, ARG_PLACEMENT);
  const struct aiScene **scene = push_scene_owner(L);

  char cause[SF_IMPORT_TEXT_SIZE];
  *scene = sf_import_scene(&file, cause);
  if (!*scene) {
    return sf_push_refusal(L, cause);
  }
  int result_count =
      (*scene)->mRootNode ? sf_push_assimp_level(L, *scene, &placement) : sf_push_level(L, NULL, 0);
  release_scene(scene);
  return result_count;
}

void sf_open_assimp_reader(lua_State *L) {
  luaL_newmetatable(L, SCENE_TYPE);
  lua_pushcfunction(L, l_release_scene);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);
  lua_pushcfunction(L, l_read);
  lua_setfield(L, -2, "read");
}
