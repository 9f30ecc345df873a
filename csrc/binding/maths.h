/* The inexact maths functions, from the maths library that this module is linked with. */
#ifndef SF_BINDING_MATHS_H
#define SF_BINDING_MATHS_H

#include "binding/values/compat.h"

/* Adds `maths` and `newPowerOperand` to the module's table, which is on top of the stack. */
void sf_open_maths_functions(lua_State *L);

#endif
