/* Copies a scene's triangles into Lua lists. A first pass measures and checks them, and a second copies. */
#include "importer/level.h"

#include "base/ranges.h"
#include "importer/polygon.h"

#include <assimp/material.h>
#include <math.h>

/* What the first pass finds. */
typedef struct level_survey {
  size_t vertices, triangles;
  unsigned most_corners;
  const char *problem;
} level_survey;

/* What the second pass fills. */
typedef struct level_lists {
  lua_State *L;
  const struct aiScene *scene;
  sf_polygon_corner *corners;
  int vertices, indices, groups; /* The stack indices of the three lists. */
  int vertex_count, triangle_count, group_count;
} level_lists;

/* Assimp counts points and lines as faces too. */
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

/* Applies addMesh's limits. A file that breaks them is no mistake of the caller's, so this gives a
 * message and does not raise. */
static void survey_mesh(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                        const sf_placement *placement) {
  (void)node;
  level_survey *survey = context;
  unsigned triangles = survey->problem ? 0 : count_triangles(mesh);
  if (triangles == 0) {
    return;
  }
  survey->triangles += triangles;
  survey->vertices += mesh->mNumVertices;
  if (survey->triangles > SF_MAX_TRIANGLES || survey->vertices / 3 > SF_MAX_TRIANGLES) {
    survey->problem = "it has more than 8 million triangles or 24 million vertices";
  }
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    if (mesh->mFaces[i].mNumIndices > survey->most_corners) {
      survey->most_corners = mesh->mFaces[i].mNumIndices;
    }
  }
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    for (int axis = 0; axis < 3; axis++) {
      if (!(fabs(sf_placement_coordinate(placement, mesh->mVertices[i], axis)) <= SF_MAX_LENGTH)) {
        survey->problem = "a vertex is not a number, or lies beyond 1e7";
      }
    }
  }
}

static void set_name(lua_State *L, const char *key, const struct aiString *name) {
  lua_pushlstring(L, name->data, name->length);
  lua_setfield(L, -2, key);
}

static void append_group(level_lists *lists, const struct aiNode *node, const struct aiMesh *mesh,
                         unsigned count) {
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

/* A mirroring transform flips the winding of faces, and `reverse` flips it back. */
static void append_face(level_lists *lists, const struct aiMesh *mesh, const struct aiFace *face,
                        bool reverse) {
  sf_polygon polygon = sf_polygon_from_face(mesh, face, lists->corners);
  while (polygon.corner_count >= 3) {
    unsigned triangle[3];
    sf_polygon_cut_triangle(&polygon, triangle);
    for (int corner = 0; corner < 3; corner++) {
      lua_Integer vertex = triangle[reverse ? 2 - corner : corner];
      lua_pushinteger(lists->L, lists->vertex_count + vertex + 1);
      lua_rawseti(lists->L, lists->indices, 3 * lists->triangle_count + corner + 1);
    }
    lists->triangle_count++;
  }
}

static void append_vertices(level_lists *lists, const struct aiMesh *mesh, const sf_placement *placement) {
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    for (int axis = 0; axis < 3; axis++) {
      lua_pushnumber(lists->L, sf_placement_coordinate(placement, mesh->mVertices[i], axis));
      lua_rawseti(lists->L, lists->vertices, 3 * lists->vertex_count + axis + 1);
    }
    lists->vertex_count++;
  }
}

static void append_mesh(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                        const sf_placement *placement) {
  unsigned triangles = count_triangles(mesh);
  if (triangles == 0) {
    return;
  }
  append_group(context, node, mesh, triangles);
  bool reverse = sf_placement_mirrors(placement);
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

const char *sf_push_level(lua_State *L, const struct aiScene *scene, const sf_placement *placement) {
  level_survey survey = {0};
  sf_placement_visit_meshes(scene, placement, survey_mesh, &survey);
  if (survey.triangles == 0) {
    survey.problem = "it has no triangles";
  }
  if (survey.problem) {
    return survey.problem;
  }

  level_lists lists = {.L = L, .scene = scene};
  lists.corners = lua_newuserdata(L, survey.most_corners * sizeof(sf_polygon_corner));
  int level = push_list(L, 0);
  lists.vertices = push_list(L, 3 * survey.vertices);
  lists.indices = push_list(L, 3 * survey.triangles);
  lists.groups = push_list(L, 0);
  sf_placement_visit_meshes(scene, placement, append_mesh, &lists);
  lua_setfield(L, level, "groups");
  lua_setfield(L, level, "indices");
  lua_setfield(L, level, "vertices");
  return NULL;
}
