/* What moving things do to a controller: they push it, and its ground carries it. */
#ifndef SF_CONTROLLER_RESOLVE_CARRY_H
#define SF_CONTROLLER_RESOLVE_CARRY_H

#include "controller/state.h"

/* Whether the ground is a collider of a kind that may carry. */
bool sf_may_be_carried(const sf_controller *c);

/* Pushes the body out of the way of all that moved in this tick, and then carries it the rest of the way.
 * It may be left in shallow overlap, or crushed. Returns whether anything pushed or blocked it. */
bool sf_push_and_carry(sf_controller *c, double dt, sf_scratch *scratch);

/* Use sf_carry_riders, which spares most controllers this call. */
void sf_carry_any_riders(sf_controller *c, sf_scratch *scratch);

/* Takes along whoever stands on the controller's head, after it has moved. */
static inline void sf_carry_riders(sf_controller *c, sf_scratch *scratch) {
  if (c->object.first_rider != NULL) {
    sf_carry_any_riders(c, scratch);
  }
}

#endif
