/* Limits how deeply C and the game's code may call each other. LuaJIT does not guard the C stack against
 * such a chain of calls, so its depth is counted here, over all the worlds of a Lua state. */
#ifndef SF_BINDING_VALUES_CALL_DEPTH_H
#define SF_BINDING_VALUES_CALL_DEPTH_H

#include "binding/values/compat.h"

typedef struct sf_call_depth sf_call_depth;

typedef enum sf_call_outcome { SF_RETURNED, SF_RAISED, SF_TOO_DEEP } sf_call_outcome;

extern const char SF_TOO_DEEP_MESSAGE[];

/* Gives a Lua state its counter, which lasts as long as the state. */
void sf_open_call_depth(lua_State *L);
sf_call_depth *sf_call_depth_of(lua_State *L);
/* Works as lua_pcall does. A call that would be too deep is not made, and its results are nil. */
sf_call_outcome sf_call_within_depth(lua_State *L, sf_call_depth *calls, int argument_count,
                                     int result_count);

#endif
