/* Whether one part of a dynamic collider touches one part of a sensor, now or at any time in the last tick.
 */
#ifndef SF_CONTROLLER_SENSOR_TOUCH_H
#define SF_CONTROLLER_SENSOR_TOUCH_H

#include "world/world.h"

/* A part whose swept bounds are outside these has not touched the sensor. */
sf_bounds sf_sensor_reach(const sf_part *sensor);
/* A part that `was_inside` must get a little further away to leave, so that one at rest does not flicker. */
bool sf_touches_sensor(const sf_part *part, sf_part *sensor, bool was_inside);
/* Both go along straight lines, and turn evenly, from their previous poses. */
bool sf_has_crossed_sensor(const sf_part *part, sf_part *sensor);

#endif
