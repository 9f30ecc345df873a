/* Looks up a key in one of the game's values. That may run an __index metamethod, which is the game's code,
 * so it counts towards the call depth and may destroy any object. */
#ifndef SF_BINDING_VALUES_LOOKUP_H
#define SF_BINDING_VALUES_LOOKUP_H

#include "binding/values/call_depth.h"

#include <stdbool.h>

/* Pushes the key's value, or the error that the lookup raised. */
sf_call_outcome sf_try_key(lua_State *L, int index, const char *key);
/* Pushes the key's value, as lua_getfield does. */
void sf_get_key(lua_State *L, int table, const char *key);
/* Pushes the key's value and returns true. If the value is nil, it pushes nothing. */
bool sf_push_key(lua_State *L, int table, const char *key);
/* Pushes the key's value, and raises if it is nil. */
void sf_push_required_key(lua_State *L, int table, const char *key);

#endif
