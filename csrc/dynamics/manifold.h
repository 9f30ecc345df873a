/* The contact manifold of a rigid body's convex shape and one piece in a substep: a normal and some points.
 */
#ifndef SF_DYNAMICS_MANIFOLD_H
#define SF_DYNAMICS_MANIFOLD_H

#include "dynamics/state.h"

enum { SF_POLYGON_DIRECTIONS = 8, SF_MAX_MANIFOLD_POINTS = 2 * SF_POLYGON_DIRECTIONS + 1 };

typedef struct sf_cored_shape {
  sf_convex shape;
  sf_convex core; /* a little smaller: GJK finds no normal between shapes that touch */
  double thickness;
} sf_cored_shape;

sf_cored_shape sf_with_core(const sf_convex *shape, double thickness);

/* The shape of a part whose owner goes from one pose to another. */
sf_convex sf_moved_shape(sf_convex shape, const sf_pose *from, const sf_pose *to);
/* Along a normal that points at the body. */
double sf_gap_between(const sf_convex *body, const sf_convex *piece, vec3 normal);

/* Finds the normal at the first touch along `delta`. If there is no touch, it is the normal of a plane
 * between the two which the move does not cross. False if it stays more than `margin` away. */
bool sf_find_manifold(const sf_cored_shape *body, vec3 delta, double margin, const sf_convex *piece,
                      sf_manifold *manifold);

/* The corners of the area in which the two face each other along the manifold's normal. Returns how many.
 * With `is_wide`, it gives the corners that would touch next if the body tipped over. */
int sf_manifold_points(const sf_cored_shape *body, const sf_convex *piece, const sf_manifold *manifold,
                       bool is_wide, sf_manifold_point points[SF_MAX_MANIFOLD_POINTS]);

/* Directions perpendicular to a normal, in order around it. None is perpendicular to a side of an upright
 * box, where two corners would tie.
 */
void sf_directions_around(vec3 normal, vec3 directions[SF_POLYGON_DIRECTIONS]);

#endif
