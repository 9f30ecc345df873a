/* The functions behind world:save and world:restore. */
#ifndef SF_BINDING_SNAPSHOT_SAVE_RESTORE_H
#define SF_BINDING_SNAPSHOT_SAVE_RESTORE_H

#include "binding/values/compat.h"

/* Adds the functions to the module's table, which is on top of the stack. */
void sf_open_snapshot_functions(lua_State *L);

#endif
