/* Calls from C into the game's code, which may call C again. LuaJIT does not guard the C stack against
 * such a chain, so its depth is counted here, over all the worlds of a Lua state. */
#ifndef SF_BINDING_NESTING_H
#define SF_BINDING_NESTING_H

#include "binding/compat.h"

typedef struct sf_nesting sf_nesting;

typedef enum sf_outcome { SF_RETURNED, SF_RAISED, SF_TOO_DEEP } sf_outcome;

extern const char SF_TOO_DEEP_MESSAGE[];

void sf_open_nesting(lua_State *L);
/* It lasts as long as the Lua state. */
sf_nesting *sf_nesting_of(lua_State *L);
/* As lua_pcall. A call that would be too deep is not made, and gives nils. */
sf_outcome sf_call_nested(lua_State *L, sf_nesting *nesting, int argument_count, int result_count);

#endif
