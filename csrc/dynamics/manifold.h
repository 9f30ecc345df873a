/* The contact manifold of a rigid body's convex shape and one piece in a substep: a normal and some points.
 */
#ifndef SF_DYNAMICS_MANIFOLD_H
#define SF_DYNAMICS_MANIFOLD_H

#include "geometry/convex.h"

enum { SF_POLYGON_DIRECTIONS = 8, SF_MAX_MANIFOLD_POINTS = 2 * SF_POLYGON_DIRECTIONS + 1 };

typedef struct sf_cored_shape {
  sf_convex shape;
  sf_convex core; /* a little smaller: GJK finds no normal between shapes that touch */
  double thickness;
} sf_cored_shape;

typedef struct sf_manifold {
  vec3 normal;     /* from the piece to the body */
  vec3 advance;    /* the body's displacement to where it touches, or passes nearest */
  vec3 point;      /* on the piece */
  double gap;      /* along the normal, at the start */
  double distance; /* from the core, at the start */
  bool touches;
} sf_manifold;

typedef struct sf_manifold_point {
  vec3 point; /* on the piece */
  double gap; /* at the start */
} sf_manifold_point;

sf_cored_shape sf_with_core(const sf_convex *shape, double thickness);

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
