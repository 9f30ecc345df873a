/* Calling the game. No Lua error passes through the layers below: it is caught, and raised again once
 * they have finished. */
#ifndef SF_BINDING_CALLBACKS_H
#define SF_BINDING_CALLBACKS_H

#include "binding/handle.h"

extern const char *const SF_RIDE_NAMES[];

/* Lets a new world call the game. */
void sf_connect_callbacks(lua_State *L, sf_world_handle *world);
/* As lua_pcall, but false after an error. A call that is nested too deep is not made: it gives nils, and
 * sf_finish_call complains. */
bool sf_call_game(lua_State *L, sf_world_handle *world, int argument_count, int result_count);
/* Pops an error, to be raised by sf_finish_call unless there is an earlier one. */
void sf_keep_question_error(lua_State *L, sf_world_handle *world);

void sf_deliver(lua_State *L, sf_world_handle *world, int first_event);

/* Ends a call that may have queued events or asked questions: runs the callbacks from `first_event` on,
 * and raises the first error. Anything may have been destroyed when it returns. */
static inline void sf_finish_call(lua_State *L, sf_world_handle *world, int first_event) {
  if (world->scene.events.count > first_event || world->has_question_error || world->complaint != NULL ||
      world->scene.world.out_of_memory) {
    sf_deliver(L, world, first_event);
  }
}

/* Starts such a call, and returns its `first_event`. */
static inline int sf_start_call(lua_State *L, sf_world_handle *world) {
  sf_check_unlocked(L, world);
  return world->scene.events.count;
}

/* Pushes the twelve values of a contact. */
int sf_push_contact(lua_State *L, const sf_world *world, const sf_contact *contact);
/* The method setCallback. */
int sf_set_callback(lua_State *L);

#endif
