/* A controller that stands on a dynamic collider. It is a load in the solver: a point of the controller's
 * mass, which grips the collider. The controller is carried at the load's velocity, not at the collider's. So
 * it gets only the momentum that the collider gives up, and a spinning bottle cannot throw it. */
#ifndef SF_CONTROLLER_RIDING_H
#define SF_CONTROLLER_RIDING_H

#include "controller/body.h"

/* The solver cannot make a light body hold up one that has more than this many times its mass. */
#define SF_MAX_MASS_RATIO 200.0
/* A collider with this many times a controller's mass hardly feels it. One with that much less is light. */
#define SF_LARGE_MASS_RATIO 10.0
/* If the solver gives a load or a proxy a greater speed, or one that is not a number, it has failed. */
#define SF_MAX_SOLVED_SPEED 1e6

static inline bool sf_is_light(const sf_controller *c, const sf_collider *collider) {
  return SF_LARGE_MASS_RATIO * collider->mass < c->settings.mass;
}

/* The velocity at which a dynamic collider carries a body that stands on it at `point`, leaving out its
 * surface velocity. To be called before it is stored as the ground. */
vec3 sf_ride_velocity(const sf_controller *c, const sf_object *ground, vec3 point);
/* The game is about to give a collider a new velocity. That goes for its riders too, unless it is both light
 * and smaller than the foot. */
void sf_take_riders_along(const sf_collider *collider, vec3 velocity);

/* These go before and after each substep. They do nothing unless the ground is dynamic. */
void sf_add_load(sf_controller *c, const sf_substep *step);
void sf_read_load(sf_controller *c, const sf_substep *step);
/* After the last substep. It decides whether the body has slipped on its ground. */
void sf_finish_ride(sf_controller *c);

#endif
