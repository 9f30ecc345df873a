/* The centre of mass and the inertia of a solid that is made of convex parts of one density. */
#ifndef SF_DYNAMICS_MASS_H
#define SF_DYNAMICS_MASS_H

#include "world/collider.h"

/* Sets the `centroid` and `inner_radius` of each part, and the inertia in `settings`. If the settings ask for
 * it, it also sets their centre of mass. False when memory is short. */
bool sf_distribute_mass(sf_collider_settings *settings, sf_part *parts, int part_count);

#endif
