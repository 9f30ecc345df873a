/* Where a sensor ends above a body, for climbing. */
#ifndef SF_CONTROLLER_SENSOR_TOP_H
#define SF_CONTROLLER_SENSOR_TOP_H

#include "controller/body.h"

/* The greatest height above the foot that the accepted sensors have, within the square that the body stands
 * in. It is HUGE_VAL if one reaches the head. Returns that sensor, or NULL if none comes within a radius
 * below the foot. */
const sf_object *sf_find_sensor_top(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                    void *context, double *height);

#endif
