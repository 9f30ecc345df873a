/* A controller that rises into a dynamic collider. A move cannot shift the collider, so it is blocked as if
 * by a ceiling. But it keeps its speed, and in the next tick its proxy shares that speed with the collider.
 */
#ifndef SF_CONTROLLER_OVERHEAD_H
#define SF_CONTROLLER_OVERHEAD_H

#include "controller/body.h"

/* The dynamic collider that the controller's own move hit from below in this contact, or NULL. */
sf_collider *sf_collider_overhead(const sf_controller *c, const sf_contact *contact);
/* To be called after a move from `start` has stored its velocity and reported its contacts. */
void sf_keep_rising_under_colliders(sf_controller *c, const sf_request *request, vec3 start);
/* The upward speed that the last move has kept in that way, or 0. */
double sf_speed_into_overhead(const sf_controller *c);

#endif
