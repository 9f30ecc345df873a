/* Makes handles, and empties them when their objects are destroyed.
 *
 * An object is added in three steps, so that a Lua error at any point leaks nothing: sf_push_new_handle,
 * sf_prepare_to_add, and sf_attach_object. The world is `self`, at stack index 1. */
#ifndef SF_BINDING_HANDLES_LIFETIME_H
#define SF_BINDING_HANDLES_LIFETIME_H

#include "binding/handles/userdata.h"

/* Registers the metatable of a type of userdata, and pushes its table of methods. */
void sf_open_type(lua_State *L, const char *type);

/* Pushes the handle of a world whose scene is not yet initialised. `record` is a stack index. */
sf_world_handle *sf_push_new_world_handle(lua_State *L, int record);
/* Frees the world's memory, and empties the handles of all its objects. */
void sf_destroy_world(sf_world_handle *world);

/* Pushes a handle that has no object yet. It takes `userData` from the table at `settings`. */
sf_handle *sf_push_new_handle(lua_State *L, const char *tag, const char *type, int settings);
/* Returns the world, after making sure that sf_attach_object will not allocate. No Lua code may run between
 * the two calls. */
sf_world_handle *sf_prepare_to_add(lua_State *L, const sf_game_id *id);
/* Gives the handle on top of the stack its new object. NULL means that memory ran out, and raises. */
void sf_attach_object(lua_State *L, sf_object *object);
/* Destroys the object whose handle is `self`, unless it is destroyed already. */
void sf_destroy_object(lua_State *L, sf_handle *handle);

#endif
