/* The gap between a body and a piece. */
#ifndef SF_GEOMETRY_SEPARATION_H
#define SF_GEOMETRY_SEPARATION_H

#include "geometry/convex.h"

typedef struct sf_separation {
  double gap;   /* negative in overlap: moving by -gap along the normal ends it */
  vec3 normal;  /* from the piece to the body */
  vec3 point;   /* on the piece */
  bool on_face; /* the normal is that of a flat face of the piece */
} sf_separation;

/* The body's own origin is ignored: its centre is `at`. */
sf_separation sf_separate(const sf_convex *body, vec3 at, const sf_convex *piece);

/* When a body's core is through a triangle, sf_separate leads out through the face, however far that is. This
 * gives the shortest way out past one of the triangle's edges. It has no point. */
sf_separation sf_separate_past_edge(const sf_convex *body, vec3 at, const sf_convex *triangle);

/* Whether sf_separate is exact to rounding. Otherwise it uses GJK, and may understate the gap a little. */
static inline bool sf_separation_is_exact(const sf_convex *body, const sf_convex *piece) {
  return piece->kind != BC_HULL && (body->kind == BC_SEGMENT || piece->kind != BC_CYLINDER);
}

/* The gap measured along one unit direction. It is never more than the true gap. */
static inline double sf_gap_along(const sf_convex *body, vec3 at, const sf_convex *piece, vec3 normal) {
  return -sf_convex_reach(piece, normal, at) - sf_body_reach(body, normal);
}

/* Where a sweep or a ray first touches a piece. */
typedef struct sf_impact {
  double fraction; /* of the path */
  sf_separation at;
} sf_impact;

#endif
