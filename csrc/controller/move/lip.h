/* Lips: the places where a ramp ends in the air. A body that runs up a ramp leaves it at the lip, where
 * ground snapping would pull it round the edge. */
#ifndef SF_CONTROLLER_MOVE_LIP_H
#define SF_CONTROLLER_MOVE_LIP_H

#include "controller/queries.h"

/* A *climb* is the height gained for each unit of horizontal distance. A smaller one than this is level. */
#define SF_LEVEL_CLIMB SF_DETAIL_FRACTION

/* How a body runs along the ground. */
typedef struct sf_run {
  const sf_body_query *query;
  const sf_request *request;
  vec3 heading; /* horizontal, and of unit length */
} sf_run;

/* The climb of a run on a plane. */
static inline double sf_climb_on(const sf_run *run, vec3 normal) {
  return -vec_dot(run->heading, normal) / vec_dot(normal, run->query->up);
}

/* The climb that a body has if it leaves this ground. It is never negative. */
double sf_exit_climb(const sf_run *run, const sf_ground *ground);
/* Whether a short walk between these two grounds has passed the point at which the body should leave a lip.
 */
bool sf_passes_lip(const sf_run *run, const sf_ground *before, const sf_ground *after);

#endif
