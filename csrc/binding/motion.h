/* The functions behind `motion`, the table that a character's policies read and change. */
#ifndef SF_BINDING_MOTION_H
#define SF_BINDING_MOTION_H

#include "binding/values/compat.h"

/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_motion_functions(lua_State *L);

#endif
