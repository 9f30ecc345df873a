#include "dynamics/energy.h"

static double kinetic_energy(const sf_island *island) {
  double energy = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    energy += sf_rigid_kinetic_energy(rigid);
  }
  return energy;
}

double sf_most_energy(const sf_island *island) {
  if (sf_is_driven(island)) {
    return HUGE_VAL;
  }
  double work = 0;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    work += c->is_push ? c->max_impulse * sf_max(c->points->target, 0) : 0;
  }
  return kinetic_energy(island) + work;
}

void sf_limit_energy(const sf_island *island, double most) {
  double energy = kinetic_energy(island);
  if (energy > most) {
    SF_FOR_EACH_BODY(rigid, island) {
      sf_rigid_scale_velocity(rigid, sqrt(most / energy));
    }
  }
}
