/* A policy never holds the game's objects, so it asks about sensors by their names. */
#include "binding/named_sensors.h"

#include "base/ranges.h"
#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "controller/sensor_search.h"
#include "controller/sensors.h"

static void check_sensor_name(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) {
    sf_fail_value(L, 2, "the sensor's name", "a string");
  }
}

/* Whether a sensor's name is argument 2. */
static bool has_name(void *L, sf_object *sensor) {
  sf_push_object_field(L, sensor, SF_FIELD_NAME);
  bool is_same = lua_rawequal(L, -1, 2);
  lua_pop(L, 1);
  return is_same;
}

/* Returns the i-th sensor that the body is in if it has that name, or else NULL. */
static sf_object *named_sensor(lua_State *L, const sf_controller *c, int i) {
  sf_object *sensor = sf_world_find(c->object.world, c->sensors.items[i]);
  return has_name(L, sensor) ? sensor : NULL;
}

static int l_in_sensor(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  bool is_inside = false;
  for (int i = 0; i < c->sensors.count && !is_inside; i++) {
    is_inside = named_sensor(L, c, i) != NULL;
  }
  lua_pushboolean(L, is_inside);
  return 1;
}

static int l_immersion(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  double deepest = 0;
  for (int i = 0; i < c->sensors.count; i++) {
    sf_object *sensor = named_sensor(L, c, i);
    deepest = sensor != NULL ? sf_max(deepest, sf_immersion_in(c, sensor)) : deepest;
  }
  lua_pushnumber(L, deepest);
  return 1;
}

static int l_sensor_top(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  double height;
  if (sf_find_sensor_top(c, has_name, L, &height) == NULL) {
    return sf_push_nil(L);
  }
  lua_pushnumber(L, height);
  return 1;
}

/* Of the named sensors that the body is in, the one whose position is nearest. The oldest wins a tie. */
static const sf_object *nearest_sensor(lua_State *L, const sf_controller *c) {
  const sf_object *nearest = NULL;
  double least = HUGE_VAL;
  for (int i = 0; i < c->sensors.count; i++) {
    const sf_object *sensor = named_sensor(L, c, i);
    double distance =
        sensor != NULL ? vec_length(vec_sub(sensor->state.pose.position, sf_foot(c))) : HUGE_VAL;
    if (distance < least) {
      nearest = sensor;
      least = distance;
    }
  }
  return nearest;
}

static const sf_object *nearest_sensor_at_sphere(lua_State *L, const sf_controller *c) {
  vec3 centre = sf_check_point_near(L, 3, sf_foot(c));
  return sf_find_sensor_near(c, has_name, L, centre,
                             sf_check_range(L, 6, "radius", SF_MIN_SIZE, SF_MAX_LENGTH));
}

static int l_sensor_pose(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  const sf_object *sensor = lua_isnoneornil(L, 3) ? nearest_sensor(L, c) : nearest_sensor_at_sphere(L, c);
  if (sensor == NULL) {
    return sf_push_nil(L);
  }
  int count = sf_push_xyz(L, sensor->state.pose.position);
  return count + sf_push_xyz(L, quat_rotate(sensor->state.pose.rotation, (vec3){0, 1, 0}));
}

/* A body that rests on a ladder's top is just above the sensor, and must still be carried. */
static int l_sensor_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  const sf_object *sensor = nearest_sensor(L, c);
  if (sensor == NULL) {
    double height;
    sensor = sf_find_sensor_top(c, has_name, L, &height);
  }
  return sf_push_xyz(L, sensor != NULL ? sf_velocity_of_sensor(c, sensor) : VEC_ZERO);
}

void sf_open_named_sensor_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"inSensor", l_in_sensor},
                                       {"immersion", l_immersion},
                                       {"sensorTop", l_sensor_top},
                                       {"sensorPose", l_sensor_pose},
                                       {"sensorVelocity", l_sensor_velocity},
                                       {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
