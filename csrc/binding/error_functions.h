/* The functions with which the Lua half raises errors in the same words as the C half. */
#ifndef SF_BINDING_ERROR_FUNCTIONS_H
#define SF_BINDING_ERROR_FUNCTIONS_H

#include "binding/values/compat.h"

/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_error_functions(lua_State *L);

#endif
