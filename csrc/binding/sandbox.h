/* Runs a mod's function within budgets of instructions, queries and memory. */
#ifndef SF_BINDING_SANDBOX_H
#define SF_BINDING_SANDBOX_H

#include "binding/values/compat.h"

/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_sandbox_functions(lua_State *L);
/* Gives instructions back to the mod that is running, if there is one. */
void sf_refund_instructions(lua_State *L, double count);
/* The running mod's count of sorts under way. Each call of a mod starts at 0, so an error needs no clean-up.
 */
int *sf_mod_sort_depth(lua_State *L);

#endif
