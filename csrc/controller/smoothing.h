/* The smooth position, for cameras. It leaves out each step up or down at first, and then catches up with it.
 * Nothing else reads it. */
#ifndef SF_CONTROLLER_SMOOTHING_H
#define SF_CONTROLLER_SMOOTHING_H

#include "controller/body.h"

/* To be called as a tick of this length begins, while the last tick's step offset is still there. */
void sf_ease_steps(sf_controller *c, double dt);
/* To be called before a body that was pushed or carried takes a new stance. */
void sf_ease_change_of_ground(sf_controller *c, const sf_stance *stance);
/* The foot, when this fraction of the last tick had passed. */
vec3 sf_smooth_position(const sf_controller *c, double fraction);

#endif
