/* Reads and changes the state that colliders and controllers both have. */
#include "binding/handles/object_state.h"

#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/errors.h"
#include "binding/values/keys.h"

const char *const SF_RIDE_NAMES[] = {"carry", "none", "slide", NULL};

sf_object_state sf_check_object_state(lua_State *L, int table, sf_ride default_ride) {
  sf_object_state state = {.pose.rotation = QUAT_IDENTITY, .enabled = true};
  state.pose.position = sf_key_vector(L, table, "position", VEC_ZERO);
  state.layer = sf_key_bits(L, table, "layer", 1);
  state.mask = sf_key_bits(L, table, "mask", UINT32_MAX);
  state.ride = (sf_ride)sf_key_choice(L, table, "ride", SF_RIDE_NAMES, (int)default_ride);
  return state;
}

int sf_set_object_state(lua_State *L, sf_object *object, const sf_object_state *state) {
  sf_world_handle *world = sf_world_of(object);
  sf_prepare_change(L, world);
  if (!sf_scene_set_state(object, state)) {
    sf_fail_memory(L);
  }
  return 0;
}
