/* Dynamic colliders may fall asleep on a controller, or against it. They must wake when it changes. */
#ifndef SF_CONTROLLER_LEANING_H
#define SF_CONTROLLER_LEANING_H

#include "controller/state.h"
#include "dynamics/bodies.h"

/* To be called before the body moves, changes or goes. It costs nothing unless something has pressed on it.
 */
static inline void sf_wake_what_leans_on(sf_controller *c) {
  if (c->state.is_leaned_on) {
    c->state.is_leaned_on = false;
    sf_wake_neighbours(&c->object);
  }
}

#endif
