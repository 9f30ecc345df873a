/* The methods that colliders and controllers share. */
#include "binding/types.h"

sf_object_state sf_check_object_state(lua_State *L, int table, sf_ride ride) {
  sf_object_state state = {.pose.rotation = QUAT_IDENTITY, .enabled = true};
  state.pose.position = sf_key_vector(L, table, "position", VEC_ZERO);
  state.layer = sf_key_bits(L, table, "layer", 1);
  state.mask = sf_key_bits(L, table, "mask", UINT32_MAX);
  state.ride = (sf_ride)sf_key_choice(L, table, "ride", SF_RIDE_NAMES, (int)ride);
  return state;
}

int sf_set_object_state(lua_State *L, sf_object *object, const sf_object_state *state) {
  sf_world_handle *world = sf_world_of(object);
  sf_check_unlocked(L, world);
  if (!sf_scene_set_state(object, state)) {
    sf_fail_memory(L);
  }
  return 0;
}

static sf_handle *check_any_handle(lua_State *L) {
  sf_handle *handle = sf_test_handle(L, 1);
  if (handle == NULL) {
    sf_fail_self(L, NULL);
  }
  return handle;
}

static int l_destroy(lua_State *L) {
  sf_handle *handle = check_any_handle(L);
  sf_object *object = handle->object;
  if (object != NULL) {
    sf_check_unlocked(L, sf_world_of(object));
    sf_push_field(L, 1, SF_FIELD_OBJECTS);
    lua_pushboolean(L, 0);
    lua_rawseti(L, -2, object->slot + 1);
    handle->object = NULL;
    sf_scene_destroy_object(object);
  }
  return 0;
}

static int l_is_destroyed(lua_State *L) {
  lua_pushboolean(L, check_any_handle(L)->object == NULL);
  return 1;
}

static int l_get_position(lua_State *L) {
  return sf_push_xyz(L, sf_check_object(L)->state.pose.position);
}

static int l_get_render_position(lua_State *L) {
  const sf_object *object = sf_check_object(L);
  return sf_push_xyz(L, sf_object_pose_between(object, sf_world_of(object)->render_fraction).position);
}

static int push_bits(lua_State *L, uint32_t bits) {
#if LUA_VERSION_NUM == 501
  lua_pushnumber(L, bits);
#else
  lua_pushinteger(L, bits);
#endif
  return 1;
}

static int l_get_layer(lua_State *L) {
  return push_bits(L, sf_check_object(L)->state.layer);
}

static int l_get_mask(lua_State *L) {
  return push_bits(L, sf_check_object(L)->state.mask);
}

static int l_get_ride(lua_State *L) {
  lua_pushstring(L, SF_RIDE_NAMES[sf_check_object(L)->state.ride]);
  return 1;
}

static int l_set_layer(lua_State *L) {
  sf_object *object = sf_check_object(L);
  sf_object_state state = object->state;
  state.layer = sf_check_bits(L, 2, "layer");
  return sf_set_object_state(L, object, &state);
}

static int l_set_mask(lua_State *L) {
  sf_object *object = sf_check_object(L);
  sf_object_state state = object->state;
  state.mask = sf_check_bits(L, 2, "mask");
  return sf_set_object_state(L, object, &state);
}

static int l_set_ride(lua_State *L) {
  sf_object *object = sf_check_object(L);
  sf_object_state state = object->state;
  state.ride = (sf_ride)sf_check_choice(L, 2, "ride", SF_RIDE_NAMES);
  return sf_set_object_state(L, object, &state);
}

static int l_get_user_data(lua_State *L) {
  sf_check_object(L);
  sf_push_field(L, 1, SF_FIELD_USER_DATA);
  return 1;
}

static int l_set_user_data(lua_State *L) {
  sf_handle *handle = sf_check_object(L)->handle;
  lua_settop(L, 2);
  bool has_user_data = !lua_isnil(L, 2);
  sf_set_field(L, 1, SF_FIELD_USER_DATA);
  handle->has_user_data = has_user_data;
  return 0;
}

void sf_open_object_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"destroy", l_destroy},           {"isDestroyed", l_is_destroyed},
      {"getPosition", l_get_position},  {"getRenderPosition", l_get_render_position},
      {"getLayer", l_get_layer},        {"setLayer", l_set_layer},
      {"getMask", l_get_mask},          {"setMask", l_set_mask},
      {"getRide", l_get_ride},          {"setRide", l_set_ride},
      {"getUserData", l_get_user_data}, {"setUserData", l_set_user_data},
      {"setCallback", sf_set_callback}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
