/* Solves one island for one substep. An island also falls asleep as a whole. */
#ifndef SF_DYNAMICS_ISLAND_H
#define SF_DYNAMICS_ISLAND_H

#include "dynamics/constraint.h"

/* Sets each body's velocity and its path for this substep. False when memory is short. */
bool sf_solve_island(const sf_island *island, double dt);

#endif
