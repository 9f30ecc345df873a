/* What a change to a controller's size or `up` does to the bodies that stand on its head. */
#ifndef SF_CONTROLLER_RESOLVE_RIDERS_H
#define SF_CONTROLLER_RESOLVE_RIDERS_H

#include "controller/state.h"

/* Lifts the riders clear of the body that these settings would give at this foot. False, with nothing
 * changed, if one of them has no room. */
bool sf_lift_riders(sf_controller *c, const sf_settings *settings, vec3 foot);

#endif
