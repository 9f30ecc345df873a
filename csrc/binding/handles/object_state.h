/* Reads and changes the state that colliders and controllers both have. */
#ifndef SF_BINDING_HANDLES_OBJECT_STATE_H
#define SF_BINDING_HANDLES_OBJECT_STATE_H

#include "binding/values/compat.h"
#include "world/world.h"

/* In the order of sf_ride, and ending with NULL. */
extern const char *const SF_RIDE_NAMES[];

/* Reads `position`, `layer`, `mask` and `ride` from a table of settings. */
sf_object_state sf_check_object_state(lua_State *L, int table, sf_ride default_ride);
/* Returns 0, which is the number of results of a setter. */
int sf_set_object_state(lua_State *L, sf_object *object, const sf_object_state *state);

#endif
