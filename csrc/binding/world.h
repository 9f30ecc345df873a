/* Makes, steps and destroys a world, and gives its gravity and its statistics. */
#ifndef SF_BINDING_WORLD_H
#define SF_BINDING_WORLD_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_world_methods(lua_State *L);
/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_world_functions(lua_State *L);

#endif
