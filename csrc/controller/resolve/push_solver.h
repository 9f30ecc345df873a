/* Solves for a position between colliders that push and things that block. */
#ifndef SF_CONTROLLER_RESOLVE_PUSH_SOLVER_H
#define SF_CONTROLLER_RESOLVE_PUSH_SOLVER_H

#include "controller/queries.h"

/* One stretch of a tick, short enough that the pushers move in nearly straight lines. */
typedef struct sf_shove {
  const sf_probe *blockers; /* passes through the pushers */
  sf_phase phase;
  const sf_ref *pushers;
  int pusher_count;
  double from_fraction, to_fraction; /* of the tick */
  vec3 foot;                         /* free at the stretch's start */
  vec3 goal;                         /* where it would be if nothing were in the way */
  /* Where the foot would be if it had moved with the pusher. NULL works it out for each. */
  const vec3 *carried;
} sf_shove;

/* Moves `foot` as near to the goal as it can be. Reports the contacts, and returns false on a crush. */
bool sf_shove_solve(sf_shove *shove);

#endif
