/* The functions behind motion:inSensor and the other methods of `motion` that take a sensor's name. */
#ifndef SF_BINDING_NAMED_SENSORS_H
#define SF_BINDING_NAMED_SENSORS_H

#include "binding/values/compat.h"

/* Adds them to the table on top of the stack. */
void sf_open_named_sensor_functions(lua_State *L);

#endif
