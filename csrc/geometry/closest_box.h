/* Closest points between the cores of a box body and a piece. */
#ifndef SF_GEOMETRY_CLOSEST_BOX_H
#define SF_GEOMETRY_CLOSEST_BOX_H

#include "geometry/closest.h"

/* From a box, placed in the world, to a segment, a triangle or a box. */
sf_closest sf_closest_to_box(const sf_convex *piece, const sf_convex *box);

#endif
