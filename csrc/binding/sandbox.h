/* Runs a mod's function within budgets of instructions, queries and memory. */
#ifndef SF_BINDING_SANDBOX_H
#define SF_BINDING_SANDBOX_H

#include "binding/values/compat.h"

/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_sandbox_functions(lua_State *L);
/* Gives instructions back to the mod that is running, if there is one. */
void sf_refund_instructions(lua_State *L, double count);

#endif
