/* Which sensors a controller's body is in. Changes queue "enter" and "exit". */
#ifndef SF_CONTROLLER_SENSORS_H
#define SF_CONTROLLER_SENSORS_H

#include "controller/scene.h"

static inline bool sf_may_touch_sensors(const sf_controller *c) {
  return c->sensors.count > 0 || sf_world_has(c->object.world, SF_GROUP_SENSORS, c->object.state.mask);
}

/* After the foot came from `start` by way of some waypoints. */
void sf_sense_path(sf_controller *c, vec3 start, const vec3 *waypoints, int count);
/* After a step of the scene, in which the sensors may have moved too. */
void sf_sense_tick(sf_controller *c);

/* How far up the body's axis a sensor reaches: from 0 at the foot to 1 at the head or above. */
double sf_immersion_in(const sf_controller *c, sf_object *sensor);

#endif
