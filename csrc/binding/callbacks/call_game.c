/* Calls the game's functions, and keeps their failures until it is safe to raise them. */
#include "binding/callbacks/call_game.h"

#include "binding/handles/fields.h"
#include "binding/values/call_depth.h"

bool sf_call_game(lua_State *L, sf_world_handle *world, int argument_count, int result_count) {
  /* A mod does not pay for the game's own queries. */
  sf_meter *meter = world->scene.world.meter;
  world->scene.world.meter = NULL;
  sf_call_outcome outcome = sf_call_within_depth(L, world->call_depth, argument_count, result_count);
  world->scene.world.meter = meter;
  if (outcome == SF_TOO_DEEP) {
    sf_note_misuse(&world->pending_failure, SF_TOO_DEEP_MESSAGE);
  }
  return outcome != SF_RAISED;
}

void sf_note_misuse(sf_failure *failure, const char *message) {
  if (failure->kind <= SF_FAILURE_MISUSE) {
    *failure = (sf_failure){SF_FAILURE_MISUSE, message};
  }
}

void sf_keep_error(lua_State *L, sf_world_handle *world) {
  if (world->pending_failure.kind != SF_FAILURE_ERROR) {
    world->pending_failure = (sf_failure){SF_FAILURE_ERROR, NULL};
    sf_push_field(L, 1, SF_FIELD_OBJECTS);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, SF_PENDING_ERROR_KEY);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

sf_failure sf_take_failure(lua_State *L, sf_world_handle *world) {
  sf_failure failure = world->pending_failure;
  if (failure.kind == SF_FAILURE_NONE && world->scene.world.out_of_memory) {
    failure.kind = SF_FAILURE_MEMORY;
  }
  world->pending_failure = (sf_failure){SF_FAILURE_NONE, NULL};
  world->scene.world.out_of_memory = false;
  if (failure.kind == SF_FAILURE_ERROR) {
    sf_push_field(L, 1, SF_FIELD_OBJECTS);
    lua_rawgeti(L, -1, SF_PENDING_ERROR_KEY);
    lua_pushboolean(L, 0);
    lua_rawseti(L, -3, SF_PENDING_ERROR_KEY);
    lua_remove(L, -2);
  }
  return failure;
}
