/* Closest points between any two convex cores, by the GJK algorithm. */
#ifndef SF_GEOMETRY_GJK_H
#define SF_GEOMETRY_GJK_H

#include "geometry/closest.h"

/* From any body, centred `at`, to any piece. The distance is the gap along the normal: never too large. */
sf_closest sf_closest_by_gjk(const sf_convex *piece, const sf_convex *body, vec3 at);

#endif
