/* Joins placed meshes into the Lua lists that addMesh takes. Every reader ends here. */
#ifndef SF_IMPORTER_LEVEL_H
#define SF_IMPORTER_LEVEL_H

#include "importer/placement.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>

#define SF_TOO_MANY_TRIANGLES "it has more than 8 million triangles or 24 million vertices"
#define SF_BAD_VERTEX "a vertex is not a number, or lies beyond 1e7"

typedef struct sf_level_mesh {
  const double *positions; /* x, y, z of each vertex */
  const uint32_t *indices; /* three for each triangle, from 0 */
  size_t vertex_count, triangle_count;
} sf_level_mesh;

/* One use of a mesh. It becomes a group of the level. */
typedef struct sf_level_part {
  sf_level_mesh mesh;
  sf_placement placement;
  const char *object, *material; /* empty if they have no name */
} sf_level_part;

/* Pushes a table of `vertices`, `indices` and `groups`; or nil and what is wrong. Returns how many values. */
int sf_push_level(lua_State *L, const sf_level_part *parts, size_t count);
int sf_push_refusal(lua_State *L, const char *cause);
/* From a list of the twelve numbers of its rows. */
sf_placement sf_check_placement(lua_State *L, int index);

#ifdef __cplusplus
}
#endif

#endif
