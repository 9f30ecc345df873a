/* An island falls asleep when all of its bodies have stayed in one place for a while. */
#ifndef SF_DYNAMICS_SLEEP_H
#define SF_DYNAMICS_SLEEP_H

#include "dynamics/constraint.h"

/* To be called once the island is solved. */
void sf_sleep_if_at_rest(const sf_island *island, double dt);

#endif
