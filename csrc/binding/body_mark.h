/* The functions with which the sandbox undoes what a failed mod has done to its body. */
#ifndef SF_BINDING_BODY_MARK_H
#define SF_BINDING_BODY_MARK_H

#include "binding/values/compat.h"

/* Adds them to the table on top of the stack. */
void sf_open_body_mark_functions(lua_State *L);

#endif
