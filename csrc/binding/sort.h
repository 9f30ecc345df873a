#ifndef SF_BINDING_SORT_H
#define SF_BINDING_SORT_H

#include "binding/values/compat.h"

/* Adds `sortList` to the module's table, which is on top of the stack. */
void sf_open_sort_function(lua_State *L);

#endif
