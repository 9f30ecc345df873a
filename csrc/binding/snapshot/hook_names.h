/* The names of a policy's hooks, such as "tick". The Lua half has the list, and passes it to each restore. */
#ifndef SF_BINDING_SNAPSHOT_HOOK_NAMES_H
#define SF_BINDING_SNAPSHOT_HOOK_NAMES_H

#include "binding/snapshot/value.h"

enum { SF_MAX_HOOKS = 32 };

typedef struct sf_hook_names {
  sf_value names[SF_MAX_HOOKS];
  int count;
} sf_hook_names;

/* Reads the list of strings at a stack index. It pushes each string too, so that the names last for the rest
 * of the call even if a finaliser changes the list. */
sf_hook_names sf_push_hook_names(lua_State *L, int list);
bool sf_is_hook_name(const sf_hook_names *hooks, const sf_value *key);

#endif
