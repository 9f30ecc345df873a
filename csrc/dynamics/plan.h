/* How much work an island gets in one substep. */
#ifndef SF_DYNAMICS_PLAN_H
#define SF_DYNAMICS_PLAN_H

#include "dynamics/constraint.h"

typedef struct sf_plan {
  const sf_island *island;
  double dt;
  int iterations;    /* at most */
  double tolerance;  /* they stop at a change this small, which is twice a kinetic energy */
  bool may_be_stack; /* and it is solved as one if it has `least_storeys` */
  int least_storeys, storey_iterations;
  bool is_uneven;   /* its masses differ much */
  bool is_settling; /* it is large and calm, and lies on ground that stands still */
} sf_plan;

sf_plan sf_plan_for(const sf_island *island, double dt);

#endif
