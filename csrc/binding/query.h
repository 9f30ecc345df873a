/* Raycasts, sweeps and overlap tests. */
#ifndef SF_BINDING_QUERY_H
#define SF_BINDING_QUERY_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_query_methods(lua_State *L);
/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_query_functions(lua_State *L);

#endif
