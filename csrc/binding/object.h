/* The methods that colliders and controllers both have. */
#ifndef SF_BINDING_OBJECT_H
#define SF_BINDING_OBJECT_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_object_methods(lua_State *L);

#endif
