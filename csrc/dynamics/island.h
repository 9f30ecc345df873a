/* An island is a group of bodies that touch each other. It is solved, and falls asleep, as a whole. */
#ifndef SF_DYNAMICS_ISLAND_H
#define SF_DYNAMICS_ISLAND_H

#include "dynamics/constraint.h"

typedef struct sf_island {
  sf_rigid *first_body;
  /* One list, in the order of the ranks. Each entry is its first constraint of that rank or a later one. */
  sf_constraint *first[SF_RANK_COUNT];
  int constraint_count;
} sf_island;

/* Sets each body's velocity and its path for this substep. False when memory is short. */
bool sf_solve_island(const sf_island *island, double dt);

#endif
