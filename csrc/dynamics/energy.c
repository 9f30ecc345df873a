#include "dynamics/energy.h"

static double kinetic_energy(const sf_island *island) {
  double energy = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    energy += sf_rigid_kinetic_energy(rigid);
  }
  return energy;
}

double sf_most_energy(const sf_island *island) {
  double work = 0;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    const sf_velocity *other = &c->other->velocity;
    if (c->other->inverse_mass == 0 && !(vec_is_zero(other->linear) && vec_is_zero(other->angular))) {
      return HUGE_VAL;
    }
    work += c->is_push ? c->max_impulse * sf_max(c->points->target, 0) : 0;
  }
  return kinetic_energy(island) + work;
}

double sf_energy_of_fall(const sf_island *island, double dt) {
  double energy = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    energy += rigid->mass * sf_max(vec_dot(rigid->gravity, rigid->path.linear), 0) * dt;
  }
  return energy;
}

void sf_limit_energy(const sf_island *island, double most) {
  double energy = kinetic_energy(island);
  if (energy > most) {
    SF_FOR_EACH_BODY(rigid, island) {
      sf_rigid_scale_velocity(rigid, sqrt(most / energy));
    }
  }
}
