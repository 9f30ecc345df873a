/* Runs a controller's "filter" and "ride" callbacks for the layers below. */
#include "binding/callbacks/query_callbacks.h"

#include "binding/callbacks/call_game.h"
#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/handles/object_state.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"

/* Pushes the callback's result, or nil after an error. Returns the coroutine whose stack has it. */
static lua_State *run_callback(sf_controller *c, sf_callback callback, const sf_object *object) {
  sf_world_handle *world = sf_world_of(&c->object);
  lua_State *L = world->caller;
  sf_push_object_field(L, &c->object, SF_FIELD_FIRST_CALLBACK + (int)callback);
  sf_push_object(L, &c->object);
  sf_push_object(L, object);
  if (!sf_call_game(L, world, 2, 1)) {
    sf_keep_error(L, world);
    lua_pushnil(L);
  }
  return L;
}

/* Returns whether the object blocks the controller. It does unless the callback returns false. */
static bool ask_filter(sf_controller *c, sf_object *object) {
  lua_State *L = run_callback(c, SF_ON_FILTER, object);
  bool passes = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
  lua_pop(L, 1);
  return !passes;
}

static sf_ride ask_ride(sf_controller *c, sf_object *object) {
  lua_State *L = run_callback(c, SF_ON_RIDE, object);
  int answer = sf_find_choice(L, -1, SF_RIDE_NAMES);
  if (answer < 0 && lua_toboolean(L, -1)) {
    sf_note_misuse(&sf_world_of(object)->pending_failure,
                   "the \"ride\" callback must return \"carry\", \"none\", \"slide\" or nil");
  }
  lua_pop(L, 1);
  return answer >= 0 ? (sf_ride)answer : object->state.ride;
}

void sf_connect_query_callbacks(sf_scene *scene) {
  scene->ask_filter = ask_filter;
  scene->ask_ride = ask_ride;
}
