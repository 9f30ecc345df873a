/* Which sensors a controller's body is in. Changes queue "enter" and "exit" events. */
#ifndef SF_CONTROLLER_SENSORS_H
#define SF_CONTROLLER_SENSORS_H

#include "controller/body.h"

/* If not, the two updates below have nothing to do. */
static inline bool sf_may_touch_sensors(const sf_controller *c) {
  return c->sensors.count > 0 ||
         (sf_world_has(c->object.world, SF_GROUP_SENSORS, c->object.state.mask) && c->object.state.enabled);
}

/* The foot has come from `start`, through the waypoints, to where it is. */
void sf_update_sensors_after_move(sf_controller *c, vec3 start, const vec3 *waypoints, int count,
                                  sf_scratch *scratch);
/* The world has been stepped, so the sensors may have moved. `may_have_moved` is about the body. */
void sf_update_sensors_after_step(sf_controller *c, bool may_have_moved, sf_scratch *scratch);
void sf_leave_all_sensors(sf_controller *c);

/* How far up the body's axis a sensor reaches: from 0 at the foot to 1 at the head or above. */
double sf_immersion_in(const sf_controller *c, sf_object *sensor);
/* The velocity that keeps the body in its place within a sensor, in this tick, plus the sensor's surface
 * velocity. It is relative to the ground, if that has carried the body. It is zero for a sensor at rest. */
vec3 sf_velocity_of_sensor(const sf_controller *c, const sf_object *sensor);

#endif
