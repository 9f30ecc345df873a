/* The shapes that sweeps and overlap tests take. They belong to no world. */
#ifndef SF_BINDING_QUERY_SHAPE_H
#define SF_BINDING_QUERY_SHAPE_H

#include "binding/values/compat.h"
#include "geometry/convex.h"

/* The result lasts as long as the value at `index`. */
sf_convex *sf_check_query_shape(lua_State *L, int index);
/* Adds the functions that make shapes to the module's table, which is on top of the stack. */
void sf_open_query_shape_functions(lua_State *L);

#endif
