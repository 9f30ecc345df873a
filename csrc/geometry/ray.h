/* Where a ray first hits one piece. */
#ifndef SF_GEOMETRY_RAY_H
#define SF_GEOMETRY_RAY_H

#include "geometry/separation.h"

/* A ray misses a solid that it starts inside. */
bool sf_cast_ray(vec3 from, vec3 delta, const sf_convex *piece, double max_fraction, sf_impact *impact);

#endif
