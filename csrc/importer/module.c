/* surefoot.importer: turns a level's bytes into Lua lists. Only surefoot.level calls it. */
#include "base/export.h"
#include "base/ranges.h"
#include "importer/import.h"
#include "importer/placement.h"
#include "importer/polygon.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <lauxlib.h>
#include <math.h>

#define SCENE_TYPE "surefoot.importer.scene"

enum { MAX_FILES = 257 };
enum { NAMES = 1, CONTENTS, SCALE_X, SCALE_Y, SCALE_Z, Z_IS_UP };

typedef struct {
  size_t vertices, triangles;
  unsigned most_corners;
  const char *fault;
} Survey;

typedef struct {
  lua_State *L;
  const struct aiScene *scene;
  PolygonCorner *corners;
  int vertices, indices, groups; /* Stack positions of the three lists. */
  int vertex_count, triangle_count, group_count;
} Lists;

/* Points and lines are faces too. */
static unsigned count_face_triangles(const struct aiFace *face) {
  return face->mNumIndices >= 3 ? face->mNumIndices - 2 : 0;
}

static unsigned count_triangles(const struct aiMesh *mesh) {
  unsigned count = 0;
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    count += count_face_triangles(&mesh->mFaces[i]);
  }
  return count;
}

/* Applies addMesh's limits. Past them the fault is the file's, so it must be a message and not an error. */
static void survey_mesh(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                        const Placement *placement) {
  (void)node;
  Survey *survey = context;
  unsigned triangles = survey->fault ? 0 : count_triangles(mesh);
  if (triangles == 0) {
    return;
  }
  survey->triangles += triangles;
  survey->vertices += mesh->mNumVertices;
  if (survey->triangles > SF_MAX_TRIANGLES || survey->vertices / 3 > SF_MAX_TRIANGLES) {
    survey->fault = "it has more than 8 million triangles or 24 million vertices";
  }
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    if (mesh->mFaces[i].mNumIndices > survey->most_corners) {
      survey->most_corners = mesh->mFaces[i].mNumIndices;
    }
  }
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    for (int axis = 0; axis < 3; axis++) {
      if (!(fabs(placement_coordinate(placement, mesh->mVertices[i], axis)) <= SF_MAX_LENGTH)) {
        survey->fault = "a vertex is not a number, or lies beyond 1e7";
      }
    }
  }
}

static void set_name(lua_State *L, const char *key, const struct aiString *name) {
  lua_pushlstring(L, name->data, name->length);
  lua_setfield(L, -2, key);
}

static void append_group(Lists *lists, const struct aiNode *node, const struct aiMesh *mesh, unsigned count) {
  lua_State *L = lists->L;
  struct aiString material;
  lua_createtable(L, 0, 4);
  lua_pushinteger(L, lists->triangle_count + 1);
  lua_setfield(L, -2, "first");
  lua_pushinteger(L, count);
  lua_setfield(L, -2, "count");
  set_name(L, "object", &node->mName);
  if (mesh->mMaterialIndex < lists->scene->mNumMaterials &&
      aiGetMaterialString(lists->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material) ==
          aiReturn_SUCCESS) {
    set_name(L, "material", &material);
  }
  lua_rawseti(L, lists->groups, ++lists->group_count);
}

/* A mirror turns faces inside out; reversing their corners turns them back. */
static void append_face(Lists *lists, const struct aiMesh *mesh, const struct aiFace *face, bool reverse) {
  Polygon polygon = polygon_from_face(mesh, face, lists->corners);
  while (polygon.corner_count >= 3) {
    unsigned triangle[3];
    polygon_cut_triangle(&polygon, triangle);
    for (int corner = 0; corner < 3; corner++) {
      lua_Integer vertex = triangle[reverse ? 2 - corner : corner];
      lua_pushinteger(lists->L, lists->vertex_count + vertex + 1);
      lua_rawseti(lists->L, lists->indices, 3 * lists->triangle_count + corner + 1);
    }
    lists->triangle_count++;
  }
}

static void append_vertices(Lists *lists, const struct aiMesh *mesh, const Placement *placement) {
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    for (int axis = 0; axis < 3; axis++) {
      lua_pushnumber(lists->L, placement_coordinate(placement, mesh->mVertices[i], axis));
      lua_rawseti(lists->L, lists->vertices, 3 * lists->vertex_count + axis + 1);
    }
    lists->vertex_count++;
  }
}

static void append_mesh(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                        const Placement *placement) {
  unsigned triangles = count_triangles(mesh);
  if (triangles == 0) {
    return;
  }
  append_group(context, node, mesh, triangles);
  bool reverse = placement_mirrors(placement);
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    if (count_face_triangles(&mesh->mFaces[i]) > 0) {
      append_face(context, mesh, &mesh->mFaces[i], reverse);
    }
  }
  append_vertices(context, mesh, placement);
}

static int push_list(lua_State *L, size_t length) {
  lua_createtable(L, (int)length, 0);
  return lua_gettop(L);
}

static int push_failure(lua_State *L, const char *cause, const char *missing_file) {
  lua_pushnil(L);
  lua_pushstring(L, cause);
  if (missing_file[0] == '\0') {
    return 2;
  }
  lua_pushstring(L, missing_file);
  return 3;
}

static int push_level(lua_State *L, const struct aiScene *scene, const Placement *placement) {
  Survey survey = {0};
  placement_visit_meshes(scene, placement, survey_mesh, &survey);
  if (survey.triangles == 0) {
    survey.fault = "it has no triangles";
  }
  if (survey.fault) {
    return push_failure(L, survey.fault, "");
  }

  Lists lists = {.L = L, .scene = scene};
  lists.corners = lua_newuserdata(L, survey.most_corners * sizeof(PolygonCorner));
  int level = push_list(L, 0);
  lists.vertices = push_list(L, 3 * survey.vertices);
  lists.indices = push_list(L, 3 * survey.triangles);
  lists.groups = push_list(L, 0);
  placement_visit_meshes(scene, placement, append_mesh, &lists);
  lua_setfield(L, level, "groups");
  lua_setfield(L, level, "indices");
  lua_setfield(L, level, "vertices");
  return 1;
}

/* Returns the string at list[index], which the list keeps alive, or NULL. */
static const char *listed_string(lua_State *L, int list, int index, size_t *size) {
  lua_rawgeti(L, list, index);
  const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, size) : NULL;
  lua_pop(L, 1);
  return text;
}

static size_t check_files(lua_State *L, ImportFile *files) {
  luaL_checktype(L, NAMES, LUA_TTABLE);
  luaL_checktype(L, CONTENTS, LUA_TTABLE);
  int count = 0;
  for (const char *name; (name = listed_string(L, NAMES, count + 1, NULL)) != NULL; count++) {
    luaL_argcheck(L, count < MAX_FILES, NAMES, "too many files");
    ImportFile *file = &files[count];
    file->name = name;
    file->bytes = listed_string(L, CONTENTS, count + 1, &file->size);
    /* Assimp aborts on an empty file. */
    luaL_argcheck(L, file->bytes && file->size > 0, CONTENTS, "bytes expected for each name");
  }
  luaL_argcheck(L, count > 0, NAMES, "a name expected");
  return (size_t)count;
}

static Placement check_placement(lua_State *L) {
  double x = luaL_checknumber(L, SCALE_X), y = luaL_checknumber(L, SCALE_Y), z = luaL_checknumber(L, SCALE_Z);
  if (lua_toboolean(L, Z_IS_UP)) {
    return (Placement){{{x, 0, 0, 0}, {0, 0, y, 0}, {0, -z, 0, 0}}};
  }
  return (Placement){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

static void release_scene(const struct aiScene **scene) {
  aiReleaseImport(*scene);
  *scene = NULL;
}

static int collect_scene(lua_State *L) {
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

static int importer_read(lua_State *L) {
  ImportFile files[MAX_FILES];
  Placement placement = check_placement(L);
  const struct aiScene **scene = push_scene_owner(L);
  size_t count = check_files(L, files);

  ImportFailure failure;
  *scene = import_scene(files, count, &failure);
  if (!*scene) {
    return push_failure(L, failure.cause, failure.missing_file);
  }
  int results = push_level(L, *scene, &placement);
  release_scene(scene);
  return results;
}

SF_EXPORT int luaopen_surefoot_importer(lua_State *L);

int luaopen_surefoot_importer(lua_State *L) {
  luaL_newmetatable(L, SCENE_TYPE);
  lua_pushcfunction(L, collect_scene);
  lua_setfield(L, -2, "__gc");

  lua_createtable(L, 0, 2);
  lua_pushcfunction(L, importer_read);
  lua_setfield(L, -2, "read");
  lua_pushinteger(L, MAX_FILES);
  lua_setfield(L, -2, "maxFiles");
  return 1;
}
