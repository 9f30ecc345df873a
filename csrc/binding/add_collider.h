/* The methods that add a collider to a world: addBox, addMesh and the others. */
#ifndef SF_BINDING_ADD_COLLIDER_H
#define SF_BINDING_ADD_COLLIDER_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_add_collider_methods(lua_State *L);

#endif
