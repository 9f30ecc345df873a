/* Calls the game's functions. A Lua error must not unwind through the layers below, which would leave their
 * work half done. So a failure is kept in the world, and sf_finish_call raises it once they have returned. */
#ifndef SF_BINDING_CALLBACKS_CALL_GAME_H
#define SF_BINDING_CALLBACKS_CALL_GAME_H

#include "binding/handles/userdata.h"

/* Works as lua_pcall does, but returns false after an error, which is then on top of the stack. A call that
 * is nested too deeply is not made: its results are nil, and it becomes the world's pending failure. */
bool sf_call_game(lua_State *L, sf_world_handle *world, int argument_count, int result_count);

/* Makes the failure a misuse with this message, unless it is something more important. */
void sf_note_misuse(sf_failure *failure, const char *message);
/* Pops an error, and makes it the world's pending failure unless an earlier error is pending. */
void sf_keep_error(lua_State *L, sf_world_handle *world);
/* Returns the world's most important failure, and clears them all. For SF_FAILURE_ERROR, it pushes the error.
 */
sf_failure sf_take_failure(lua_State *L, sf_world_handle *world);

static inline bool sf_has_failure(const sf_world_handle *world) {
  return world->pending_failure.kind != SF_FAILURE_NONE || world->scene.world.out_of_memory;
}

#endif
