/* The game's own id for an object, as Lua has it: a string or an integer. */
#ifndef SF_BINDING_HANDLES_GAME_ID_H
#define SF_BINDING_HANDLES_GAME_ID_H

#include "binding/values/compat.h"
#include "world/identity.h"

/* The text is Lua's, and lasts as long as the value at `index`. */
sf_game_id sf_check_game_id(lua_State *L, int index);
/* Pushes the value of the key "id", or nil, and returns that id. */
sf_game_id sf_push_id_key(lua_State *L, int table);
/* Raises if an object has that id. */
void sf_check_id_is_free(lua_State *L, const sf_world *world, const sf_game_id *id);
/* Pushes nil for no id. */
void sf_push_game_id(lua_State *L, const sf_game_id *id);

#endif
