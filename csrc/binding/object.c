/* The methods that colliders and controllers both have. */
#include "binding/object.h"

#include "binding/callbacks/events.h"
#include "binding/handles/fields.h"
#include "binding/handles/game_id.h"
#include "binding/handles/handle.h"
#include "binding/handles/lifetime.h"
#include "binding/handles/object_state.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "controller/controller.h"
#include "controller/dynamic_sensors.h"

/* Accepts a destroyed object too. */
static sf_handle *check_any_handle(lua_State *L) {
  sf_handle *handle = sf_test_handle(L, 1);
  if (handle == NULL) {
    sf_fail_self(L, NULL);
  }
  return handle;
}

/* The "exit" callbacks may destroy the collider themselves, or its world. */
static void leave_sensors(lua_State *L, const sf_object *collider) {
  sf_world_handle *world = sf_world_of(collider);
  int first_event = sf_start_call(L, world);
  sf_leave_dynamic_sensors(&world->scene, collider);
  sf_finish_call(L, world, first_event);
}

static int l_destroy(lua_State *L) {
  sf_handle *handle = check_any_handle(L);
  if (handle->object != NULL && handle->object->type == SF_DYNAMIC) {
    leave_sensors(L, handle->object);
  }
  sf_destroy_object(L, handle);
  return 0;
}

static int l_is_destroyed(lua_State *L) {
  lua_pushboolean(L, check_any_handle(L)->object == NULL);
  return 1;
}

static int l_get_id(lua_State *L) {
  sf_game_id id = sf_check_object(L)->game_id;
  sf_push_game_id(L, &id);
  return 1;
}

static int l_is_enabled(lua_State *L) {
  lua_pushboolean(L, sf_check_object(L)->state.enabled);
  return 1;
}

static int l_set_enabled(lua_State *L) {
  sf_object *object = sf_check_object(L);
  sf_object_state state = object->state;
  state.enabled = sf_check_boolean(L, 2, "enabled");
  if (object->type != SF_CONTROLLER) {
    return sf_set_object_state(L, object, &state);
  }
  sf_world_handle *world = sf_world_of(object);
  int first_event = sf_start_call(L, world);
  sf_controller_set_enabled(sf_as_controller(object), state.enabled);
  sf_finish_call(L, world, first_event);
  return 0;
}

static int l_get_position(lua_State *L) {
  return sf_push_xyz(L, sf_check_object(L)->state.pose.position);
}

static int l_get_render_position(lua_State *L) {
  const sf_object *object = sf_check_object(L);
  return sf_push_xyz(L, sf_object_pose_between(object, sf_world_of(object)->render_fraction).position);
}

static int l_get_layer(lua_State *L) {
  return sf_push_bits(L, sf_check_object(L)->state.layer);
}

static int l_get_mask(lua_State *L) {
  return sf_push_bits(L, sf_check_object(L)->state.mask);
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

static int l_set_callback(lua_State *L) {
  /* Both lists follow the order of sf_callback. */
  static const char *const CONTROLLER_CALLBACKS[] = {"hit", "filter", "ride", "crush", "stuck", NULL};
  static const char *const SENSOR_CALLBACKS[] = {"enter", "exit", NULL};
  sf_object *object = sf_check_object(L);
  sf_prepare_change(L, sf_world_of(object));
  lua_settop(L, 3);
  int callback = object->type == SF_CONTROLLER
                     ? SF_ON_HIT + sf_check_choice(L, 2, "name", CONTROLLER_CALLBACKS)
                     : SF_ON_ENTER + sf_check_choice(L, 2, "name", SENSOR_CALLBACKS);
  bool is_set = !lua_isnil(L, 3);
  if (is_set && !lua_isfunction(L, 3)) {
    sf_fail_value(L, 3, "the callback", "a function or nil");
  }
  if (object->type != SF_CONTROLLER && object->group != SF_GROUP_SENSORS) {
    sf_fail(L, "only a sensor has callbacks; make the collider with sensor = true");
  }
  sf_set_field(L, 1, SF_FIELD_FIRST_CALLBACK + callback);
  sf_scene_set_callback(&sf_world_of(object)->scene, object, (sf_callback)callback, is_set);
  return 0;
}

void sf_open_object_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"destroy", l_destroy},
                                     {"isDestroyed", l_is_destroyed},
                                     {"getPosition", l_get_position},
                                     {"getRenderPosition", l_get_render_position},
                                     {"getLayer", l_get_layer},
                                     {"setLayer", l_set_layer},
                                     {"getMask", l_get_mask},
                                     {"setMask", l_set_mask},
                                     {"getRide", l_get_ride},
                                     {"setRide", l_set_ride},
                                     {"getUserData", l_get_user_data},
                                     {"setUserData", l_set_user_data},
                                     {"setCallback", l_set_callback},
                                     {"getId", l_get_id},
                                     {"isEnabled", l_is_enabled},
                                     {"setEnabled", l_set_enabled},
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
