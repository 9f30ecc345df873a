/* Closest points between a segment, which is the core of a capsule body, and the core of a piece. */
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

#endif
