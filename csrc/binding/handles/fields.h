/* Reads and writes the private table of a handle, and pushes objects by way of it. The functions that take an
 * object find its handle through `self`, at stack index 1, which must belong to the same world. */
#ifndef SF_BINDING_HANDLES_FIELDS_H
#define SF_BINDING_HANDLES_FIELDS_H

#include "binding/handles/userdata.h"
#include "binding/values/compat.h"
#include "world/world.h"

/* `field` is an sf_field. */
void sf_push_field(lua_State *L, int userdata, int field);
/* Pops the value. */
void sf_set_field(lua_State *L, int userdata, int field);
/* These two push nil for a NULL object. */
void sf_push_object(lua_State *L, const sf_object *object);
void sf_push_object_field(lua_State *L, const sf_object *object, int field);

#endif
