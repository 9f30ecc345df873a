/* Warm starting: each substep's contacts start from the forces of the last. Without it a stack would sink. */
#ifndef SF_DYNAMICS_WARM_START_H
#define SF_DYNAMICS_WARM_START_H

#include "dynamics/constraint.h"

/* Gives each force that the body remembers to the nearest like point of its own constraints. */
void sf_recall_impulses(const sf_rigid *rigid, double dt);
/* False when memory is short. */
bool sf_remember_impulses(sf_rigid *rigid, double dt);

#endif
