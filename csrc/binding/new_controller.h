/* Makes a controller. A character is a controller that also has a record, in which the Lua half keeps its
 * input and its policies. */
#ifndef SF_BINDING_NEW_CONTROLLER_H
#define SF_BINDING_NEW_CONTROLLER_H

#include "binding/values/compat.h"

#include <stdbool.h>

/* The stack holds the world, the table of settings and, for a character, the record. Pushes the handle, and
 * returns 1. */
int sf_new_controller(lua_State *L, bool is_character);

#endif
