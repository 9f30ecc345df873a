/* Decides when a controller must be settled: freed from overlap, and its ground found again. A body is
 * *disturbed* when it may be in overlap or its ground may have changed. One that is not needs no query, which
 * makes a body at rest cheap. Only this module uses `is_disturbed`, though snapshots copy it. */
#ifndef SF_CONTROLLER_DISTURBANCE_H
#define SF_CONTROLLER_DISTURBANCE_H

#include "controller/state.h"

/* Looks for changes near the controller since the last call, and says whether it must be settled. */
bool sf_check_for_disturbance(sf_controller *c);

/* For any change to the body, or to its ground, that is not its own move. */
static inline void sf_disturb(sf_controller *c) {
  c->state.is_disturbed = true;
}

/* The ground has just been looked for. That ends the disturbance, unless the search found an overlap. */
static inline void sf_end_disturbance(sf_controller *c, const sf_stance *stance) {
  c->state.is_disturbed = stance->is_in_overlap;
}

static inline bool sf_is_disturbed(const sf_controller *c) {
  return c->state.is_disturbed;
}

#endif
