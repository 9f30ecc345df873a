/* The geometry of a guard against ledges: how much of a move keeps the body's axis over ground. It moves
 * nothing. */
#ifndef SF_CONTROLLER_MOVE_LEDGE_GUARD_H
#define SF_CONTROLLER_MOVE_LEDGE_GUARD_H

#include "controller/state.h"

typedef struct sf_ledge_limits {
  double drop;     /* ground that is further down than this does not count */
  double overhang; /* how far the axis may pass an edge */
} sf_ledge_limits;

typedef enum sf_guard_result {
  SF_GUARD_CLEAR,
  SF_GUARD_MET_LEDGE,
  SF_GUARD_IN_AIR, /* there is no ground near the body to keep it on */
} sf_guard_result;

typedef struct sf_guarded_move {
  sf_guard_result result;
  vec3 displacement; /* horizontal */
  vec3 direction;    /* in which it ends, or zero if a ledge has stopped it */
} sf_guarded_move;

/* The move goes to the ledge and then slides along it. A body that is too far out already may go along the
 * edge or back, and is never pulled in. */
sf_guarded_move sf_stop_at_ledge(sf_controller *c, vec3 displacement, sf_ledge_limits limits,
                                 sf_hit_list *scratch);

#endif
