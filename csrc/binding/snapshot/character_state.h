/* The functions behind character:saveState and character:loadState. */
#ifndef SF_BINDING_SNAPSHOT_CHARACTER_STATE_H
#define SF_BINDING_SNAPSHOT_CHARACTER_STATE_H

#include "binding/values/compat.h"

void sf_open_character_state_functions(lua_State *L);

#endif
