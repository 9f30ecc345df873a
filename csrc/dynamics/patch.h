/* A contact patch: the points where one object touches along one normal. It may span many pieces. */
#ifndef SF_DYNAMICS_PATCH_H
#define SF_DYNAMICS_PATCH_H

#include "dynamics/manifold.h"

enum { SF_PATCH_POINTS = 2 * SF_POLYGON_DIRECTIONS + 1 };

typedef struct sf_patch {
  sf_object *object;
  vec3 normal;
  double plane_offset; /* of the first piece's plane along the normal, from the shape's origin */
  sf_manifold_point points[SF_PATCH_POINTS];
  int point_count;
  vec3 advance;
  bool touches, is_wide;
} sf_patch;

/* Points that are within `tolerance` of each other count as one. A full patch keeps only its outline. */
void sf_patch_add_points(sf_patch *patch, const sf_manifold_point *points, int count, double tolerance);
/* There must be at least one. */
const sf_manifold_point *sf_deepest_of(const sf_manifold_point *points, int count);

#endif
