/* Stepping up. A step goes up, forward and down. This is the way up; walk.c then goes forward and snaps down.
 */
#ifndef SF_CONTROLLER_MOVE_STEP_H
#define SF_CONTROLLER_MOVE_STEP_H

#include "controller/move/state.h"

/* If what the body has hit is a step, this lifts the body clear of it, may move `step_base` onto it, and
 * returns true. */
bool sf_step_up(sf_move *move, const sf_hit *hit, sf_surface *step_base);

#endif
