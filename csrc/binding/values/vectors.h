/* Reads a vector or a quaternion that is one Lua value: {1, 2, 3}, or anything with x, y and z. These may run
 * the game's metamethods. */
#ifndef SF_BINDING_VALUES_VECTORS_H
#define SF_BINDING_VALUES_VECTORS_H

#include "base/vector.h"
#include "binding/values/compat.h"

#include <stdbool.h>

vec3 sf_check_vector(lua_State *L, int index, const char *name);
/* Returns a unit quaternion. */
quat sf_check_rotation(lua_State *L, int index, const char *name);
/* Reads `count` numbers, and ignores any more. Returns false if one is missing or out of range. */
bool sf_read_components(lua_State *L, int index, int count, double *components);

#endif
