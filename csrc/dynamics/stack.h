/* A shortcut for bodies that stand on each other. Iterating is slowest there, because it passes a change on
 * by only one body at a time. Here each storey is solved alone, as if the rest could not move. Going up gives
 * every body its velocity. Going down gives each storey the load of those above. That is exact if no contact
 * opens or slips on the way, and may be poor otherwise, so the caller must judge the result. */
#ifndef SF_DYNAMICS_STACK_H
#define SF_DYNAMICS_STACK_H

#include "dynamics/plan.h"

/* Each impulse must be equal to its `last`, which stays as it is. False if the island is too low, or is not a
 * stack, and then nothing has changed. */
bool sf_solve_as_stack(const sf_plan *p, bool has_friction);

#endif
