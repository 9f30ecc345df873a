/* Remembers which objects have been made and destroyed, so that a rewind can undo that.
 *
 * Each making or destroying starts a new *version* of the world. An old version points to the next one toward
 * the present, and names the one object that is in only one of the two. The world holds only the present
 * version, and a checkpoint holds its own. So the garbage collector frees what no checkpoint can go back to,
 * and with it the destroyed objects. A rewind turns the pointers on its way round, so a newer checkpoint
 * stays valid too.
 *
 * For these functions, `self` is the world or one of its objects. */
#ifndef SF_BINDING_HANDLES_TIMELINE_H
#define SF_BINDING_HANDLES_TIMELINE_H

#include "binding/handles/userdata.h"

/* To be called once for a Lua state. */
void sf_open_timeline(lua_State *L);

/* Pushes the present version. Until the first call, a world keeps no versions. This may run finalisers. */
void sf_push_present_version(lua_State *L);

/* To be called before an object is made or destroyed. It may run finalisers. */
void sf_reserve_version(lua_State *L);
/* The object of the handle at a stack index has been made, or has been taken out of its world. Returns false
 * if the world keeps no versions. It cannot fail. */
bool sf_note_new_version(lua_State *L, int handle);

/* Makes the version at a stack index the present one. Returns NULL, or the problem that stopped it on the
 * way. It runs no Lua code. */
const char *sf_go_to_version(lua_State *L, sf_scene *scene, int target);

/* Takes the living object of a handle out of its world, and keeps it in `removed`. */
void sf_remove_object(lua_State *L, sf_handle *handle);

#endif
