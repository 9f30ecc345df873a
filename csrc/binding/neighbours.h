/* The function behind motion:findNeighbours. */
#ifndef SF_BINDING_NEIGHBOURS_H
#define SF_BINDING_NEIGHBOURS_H

#include "binding/values/compat.h"

/* Adds it to the table on top of the stack. */
void sf_open_neighbour_functions(lua_State *L);

#endif
