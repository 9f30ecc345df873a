/* The error for a key that a table of settings may not have. */
#ifndef SF_BINDING_VALUES_UNKNOWN_KEY_H
#define SF_BINDING_VALUES_UNKNOWN_KEY_H

#include "binding/values/compat.h"

/* The key is on top of the stack. `allowed` is the index of a table that has the allowed keys. `what` names
 * the thing that the settings are for, such as "a world". */
_Noreturn void sf_fail_key(lua_State *L, int allowed, const char *what);

/* The key of the table at `known` of which `key` may be a misspelling, or NULL if none is that close. */
const char *sf_find_similar_key(lua_State *L, int known, const char *key);

#endif
