/* Contacts cannot make energy. The solver can, when it is far from solved. */
#ifndef SF_DYNAMICS_ENERGY_H
#define SF_DYNAMICS_ENERGY_H

#include "dynamics/constraint.h"

/* The most kinetic energy that contacts and pushes may leave the island with, from its velocities now. It is
 * infinite if a mover or a conveyor takes part. */
double sf_most_energy(const sf_island *island);
/* Slows all its bodies alike, if they have more kinetic energy than this. That breaks no contact. */
void sf_limit_energy(const sf_island *island, double most);

#endif
