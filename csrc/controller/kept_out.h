/* Keeping dynamic colliders out of a controller, so that they need not push it. */
#ifndef SF_CONTROLLER_KEPT_OUT_H
#define SF_CONTROLLER_KEPT_OUT_H

#include "controller/state.h"

/* The solver treats a turn as a straight line, so a collider that a hit has set spinning may end the step
 * inside the body. If it is light, this moves it back out, since the body must not give way to it. That goes
 * for ground that the body has slipped on too, so this comes after sf_finish_ride. */
void sf_turn_away_light_colliders(sf_controller *c, double dt, sf_ref_list *scratch);

/* True if all these objects have been kept out in this tick. They need not push the body then, and a sweep in
 * the frame of one that tumbles could only find false hits. */
bool sf_were_kept_out(const sf_controller *c, const sf_ref_list *objects);

#endif
