/* An island falls asleep when all of its bodies have stayed in one place for a while. */
#ifndef SF_DYNAMICS_SLEEP_H
#define SF_DYNAMICS_SLEEP_H

#include "dynamics/constraint.h"

/* To be called once the island is solved. */
void sf_sleep_if_at_rest(const sf_island *island, bool may_rest, double dt);
/* Whether it is held up, and nothing drives it. Ask while the constraints still hold the impulses of the
 * velocities. Those of the paths are zero where a body is being lifted out of an overlap. */
bool sf_may_rest(const sf_island *island);

#endif
