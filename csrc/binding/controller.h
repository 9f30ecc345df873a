/* The methods that move a controller. */
#ifndef SF_BINDING_CONTROLLER_H
#define SF_BINDING_CONTROLLER_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_controller_methods(lua_State *L);

#endif
