/* What every reader makes of a file: meshes, each with a place and names. */
#ifndef SF_IMPORTER_PART_H
#define SF_IMPORTER_PART_H

#include "importer/placement.h"

#include <stddef.h>
#include <stdint.h>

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

#endif
