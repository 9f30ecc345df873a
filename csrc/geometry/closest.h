/* Closest points between the cores of a body and a piece. */
#ifndef SF_GEOMETRY_CLOSEST_H
#define SF_GEOMETRY_CLOSEST_H

#include "geometry/convex.h"

typedef struct sf_closest {
  double distance; /* 0 when the segment touches or enters the core */
  vec3 normal;     /* from the piece to the segment; only when distance > 0 */
  vec3 point;      /* on the core */
  bool on_face;    /* not on an edge or a corner */
} sf_closest;

/* For any piece but a hull. Of equally close points it prefers the one nearest to `start`. */
sf_closest sf_closest_to_segment(const sf_convex *piece, vec3 start, vec3 span);

/* From a box, placed in the world, to a segment, a triangle or a box. */
sf_closest sf_closest_to_box(const sf_convex *piece, const sf_convex *box);

/* From any body, centred `at`, to any piece. The distance is the gap along the normal: never too large. */
sf_closest sf_closest_by_gjk(const sf_convex *piece, const sf_convex *body, vec3 at);

#endif
