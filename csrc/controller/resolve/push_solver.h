/* Finds where a body ends up between colliders that push it and things that block it. */
#ifndef SF_CONTROLLER_RESOLVE_PUSH_SOLVER_H
#define SF_CONTROLLER_RESOLVE_PUSH_SOLVER_H

#include "controller/queries.h"

/* One interval of a tick, short enough that the pushers move in nearly straight lines. */
typedef struct sf_push_problem {
  const sf_body_query *blockers; /* it passes through the pushers */
  sf_sweep_kind kind;
  const sf_ref *pushers;
  int pusher_count;
  double start_fraction, end_fraction; /* of the tick */
  vec3 foot;                           /* free at the start of the interval */
  vec3 goal;                           /* where the foot would go if nothing were in the way */
  /* Where the foot would be if it had moved with the pusher. If NULL, this is worked out for each pusher. */
  const vec3 *carried_foot;
} sf_push_problem;

typedef struct sf_push_result {
  vec3 foot;               /* as near to the goal as it can be */
  bool was_pushed;         /* a pusher or a blocker changed its path */
  const sf_object *pusher; /* the one that pushed deepest, or NULL */
  vec3 push_normal;
  bool is_crushed; /* that pusher leaves no room */
} sf_push_result;

/* Reports the contacts, but does not move the body. */
sf_push_result sf_solve_push(const sf_push_problem *problem);

#endif
