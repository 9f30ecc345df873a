/* What a move does to the controller's velocity. */
#ifndef SF_CONTROLLER_MOVE_VELOCITY_H
#define SF_CONTROLLER_MOVE_VELOCITY_H

#include "controller/move/state.h"

/* Whether a request lifts a grounded body off its ground. */
bool sf_takes_off(const sf_controller *c, const sf_request *request);
/* Colliders move before a controller does. So one that follows a flying body pushes it, even if the body is
 * the faster. This says whether a kinematic collider has pushed the body in this tick, and the body has yet
 * to move. */
bool sf_was_pushed_ahead(const sf_controller *c, sf_ref object);
/* The requested displacement, less the part of it that such pushes have made already. */
vec3 sf_displacement_after_push(const sf_controller *c, const sf_request *request);
/* What is left of the request's end velocity after the move's obstacles. Call it before the move is
 * committed. */
vec3 sf_clip_end_velocity(const sf_move *move, const sf_request *request);
/* How far a request takes a body down in this fraction of the move, once it has walked off an edge. The speed
 * up or down that it had from the slope does not count. */
double sf_own_fall(const sf_controller *c, const sf_request *request, double fraction);
/* These two store that velocity, once the ground has been committed. `old_frame` is the velocity of the frame
 * that the request was in. */
void sf_store_landing_velocity(sf_controller *c, const sf_request *request, vec3 clipped, vec3 old_frame);
void sf_store_velocity(sf_controller *c, const sf_request *request, vec3 clipped);

#endif
