/* The tree of nodes is walked twice: to count, and then to fill. Scratch memory is Lua's, so an error leaks
 * none. */
#include "importer/assimp/parts.h"

#include "base/ranges.h"
#include "importer/assimp/polygon.h"

#include <assimp/material.h>
#include <string.h>

typedef struct mesh_copy {
  sf_level_mesh mesh; /* It has its counts at once, and its lists when it is first used. */
  unsigned most_corners;
  const char *material;
} mesh_copy;

typedef struct tree_walk {
  lua_State *L;
  int keeper; /* the stack index of a list that keeps the scratch memory alive */
  int kept_count;
  const struct aiScene *scene;
  mesh_copy *copies;
  sf_level_part *parts; /* NULL while it counts */
  size_t part_count, triangle_count;
} tree_walk;

static void *allocate(tree_walk *walk, size_t count, size_t size) {
  void *memory = lua_newuserdata(walk->L, count * size);
  lua_rawseti(walk->L, walk->keeper, ++walk->kept_count);
  return memory;
}

/* Assimp counts points and lines as faces too. */
static mesh_copy measure_mesh(const struct aiMesh *mesh) {
  mesh_copy copy = {.mesh.vertex_count = mesh->mNumVertices};
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    unsigned corners = mesh->mFaces[i].mNumIndices;
    copy.mesh.triangle_count += corners >= 3 ? corners - 2 : 0;
    copy.most_corners = corners > copy.most_corners ? corners : copy.most_corners;
  }
  return copy;
}

static const char *copy_material_name(tree_walk *walk, unsigned index) {
  struct aiString name;
  if (index >= walk->scene->mNumMaterials ||
      aiGetMaterialString(walk->scene->mMaterials[index], AI_MATKEY_NAME, &name) != aiReturn_SUCCESS) {
    return "";
  }
  return memcpy(allocate(walk, name.length + 1, 1), name.data, name.length + 1);
}

static void fill_copy(tree_walk *walk, const struct aiMesh *mesh, mesh_copy *copy) {
  double *position = allocate(walk, copy->mesh.vertex_count, 3 * sizeof *position);
  uint32_t *triangle = allocate(walk, copy->mesh.triangle_count, 3 * sizeof *triangle);
  sf_polygon_corner *corners = allocate(walk, copy->most_corners, sizeof *corners);
  copy->mesh.positions = position;
  copy->mesh.indices = triangle;
  copy->material = copy_material_name(walk, mesh->mMaterialIndex);
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    *position++ = mesh->mVertices[i].x;
    *position++ = mesh->mVertices[i].y;
    *position++ = mesh->mVertices[i].z;
  }
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
    sf_polygon polygon =
        face->mNumIndices >= 3 ? sf_polygon_from_face(mesh, face, corners) : (sf_polygon){NULL, 0};
    for (; polygon.corner_count >= 3; triangle += 3) {
      sf_polygon_cut_triangle(&polygon, triangle);
    }
  }
}

static void visit_mesh(tree_walk *walk, const struct aiNode *node, unsigned index,
                       const sf_placement *placement) {
  mesh_copy *copy = &walk->copies[index];
  if (copy->mesh.triangle_count == 0) {
    return;
  }
  if (walk->parts != NULL) {
    if (copy->mesh.positions == NULL) {
      fill_copy(walk, walk->scene->mMeshes[index], copy);
    }
    walk->parts[walk->part_count] = (sf_level_part){copy->mesh, *placement, node->mName.data, copy->material};
  }
  walk->part_count++;
  walk->triangle_count += copy->mesh.triangle_count;
}

/* Assimp's matrices are in single precision, which would lose digits if they were multiplied down the tree.
 */
static sf_placement widen(const struct aiMatrix4x4 *m) {
  return (sf_placement){
      {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

/* In these formats the root is no node of the file. From version 5.4, Assimp turns and scales an FBX file by
 * its transform. That is left out, so that every version gives the same level. */
static void visit_node(tree_walk *walk, const struct aiNode *node, const sf_placement *outer) {
  sf_placement own = node->mParent != NULL ? widen(&node->mTransformation) : (sf_placement){SF_IDENTITY_ROWS};
  sf_placement placement = sf_placement_compose(outer, &own);
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    visit_mesh(walk, node, node->mMeshes[i], &placement);
  }
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    visit_node(walk, node->mChildren[i], &placement);
  }
}

int sf_push_assimp_level(lua_State *L, const struct aiScene *scene, const sf_placement *outer) {
  lua_newtable(L);
  tree_walk walk = {.L = L, .keeper = lua_gettop(L), .scene = scene};
  walk.copies = allocate(&walk, scene->mNumMeshes, sizeof *walk.copies);
  for (unsigned i = 0; i < scene->mNumMeshes; i++) {
    walk.copies[i] = measure_mesh(scene->mMeshes[i]);
  }
  visit_node(&walk, scene->mRootNode, outer);
  if (walk.triangle_count > SF_MAX_TRIANGLES) {
    return sf_push_refusal(L, SF_TOO_MANY_TRIANGLES);
  }
  walk.parts = allocate(&walk, walk.part_count, sizeof *walk.parts);
  walk.part_count = 0;
  visit_node(&walk, scene->mRootNode, outer);
  return sf_push_level(L, walk.parts, walk.part_count);
}
