/* What a move does to the controller's velocity. */
#ifndef SF_CONTROLLER_MOVE_VELOCITY_H
#define SF_CONTROLLER_MOVE_VELOCITY_H

#include "controller/move/state.h"

/* Whether a request lifts a grounded body off its ground. */
bool sf_takes_off(const sf_controller *c, const sf_request *request);
/* What is left of the request's end velocity after the move's obstacles. Call it before the move is
 * committed. */
vec3 sf_clip_end_velocity(const sf_move *move, vec3 requested);
/* These two store that velocity, once the ground has been committed. `old_frame` is the velocity of the frame
 * that the request was in. */
void sf_store_landing_velocity(sf_controller *c, const sf_request *request, vec3 clipped, vec3 old_frame);
void sf_store_velocity(sf_controller *c, const sf_request *request, vec3 clipped);

#endif
