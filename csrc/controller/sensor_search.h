/* Looks for sensors around a body, which it need not touch. */
#ifndef SF_CONTROLLER_SENSOR_SEARCH_H
#define SF_CONTROLLER_SENSOR_SEARCH_H

#include "controller/body.h"

/* The greatest height above the foot that the accepted sensors have, within the square that the body stands
 * in. It is HUGE_VAL if one reaches the head. Returns that sensor, or NULL if none comes within a radius
 * below the foot. */
const sf_object *sf_find_sensor_top(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                    void *context, double *height);

/* Of the accepted sensors that touch a sphere, the one whose position is nearest to its centre, or NULL. The
 * oldest wins a tie. */
const sf_object *sf_find_sensor_near(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                     void *context, vec3 centre, double radius);

#endif
