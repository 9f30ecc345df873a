/* What moving colliders do to a controller: they push it, and its ground carries it. */
#ifndef SF_CARRY_H
#define SF_CARRY_H

#include "controller/scene.h"

/* Whether the ground is of a kind that may carry. */
bool sf_may_be_carried(const sf_controller *c);

/* Pushes the body out of the way of all that moved in this tick, and then carries it the rest of the way.
 * It may be left in shallow overlap, or crushed. */
void sf_push_and_carry(sf_controller *c, double dt);

/* Follows a head that has moved since the controller last did. */
void sf_follow_head(sf_controller *c);

#endif
