/* The functions behind world:checkpoint and world:rewind. */
#ifndef SF_BINDING_SNAPSHOT_CHECKPOINT_H
#define SF_BINDING_SNAPSHOT_CHECKPOINT_H

#include "binding/values/compat.h"

void sf_open_checkpoint_functions(lua_State *L);

#endif
