/* The methods for a controller's trace, which lists its sweeps for debugging. */
#ifndef SF_BINDING_TRACE_H
#define SF_BINDING_TRACE_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_trace_methods(lua_State *L);

#endif
