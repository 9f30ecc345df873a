/* The methods that only colliders have. */
#ifndef SF_BINDING_COLLIDER_H
#define SF_BINDING_COLLIDER_H

#include "binding/values/compat.h"
#include "world/state.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_collider_methods(lua_State *L);

const char *sf_type_name(sf_type type);

#endif
