/* The manifold of two boxes with sharp edges, by separating axes. It is many times cheaper than GJK. */
#ifndef SF_DYNAMICS_BOX_MANIFOLD_H
#define SF_DYNAMICS_BOX_MANIFOLD_H

#include "dynamics/state.h"

typedef enum sf_box_result {
  SF_BOXES_APART,
  SF_BOXES_NEAR,
  SF_BOXES_UNDECIDED /* one passes by a corner of the other, where no axis shows that they miss */
} sf_box_result;

/* As sf_find_manifold. */
sf_box_result sf_find_box_manifold(const sf_convex *body, double thickness, vec3 delta, double margin,
                                   const sf_convex *piece, sf_manifold *manifold);
/* The corners of the area in which two faces overlap, as seen along the normal. Returns how many. */
int sf_box_manifold_points(const sf_convex *body, const sf_convex *piece, const sf_manifold *manifold,
                           sf_manifold_point *points);

#endif
