/* What the Lua half needs to run a character's rules: one call to read the body, one to move it. */
#include "binding/types.h"

enum { SENSED_VALUES = 32 };

static int l_new_character(lua_State *L) {
  return sf_new_controller(L, true);
}

static int l_character_record(lua_State *L) {
  if (!sf_check_controller(L)->is_character) {
    sf_fail(L, "self must be a character, got a bare controller");
  }
  sf_push_field(L, 1, SF_FIELD_RECORD);
  return 1;
}

/* NULL if a callback or a rule has destroyed it. */
static sf_controller *check_if_alive(lua_State *L) {
  const sf_handle *handle = sf_test_handle(L, 1);
  if (handle == NULL || handle->tag != &sf_controller_tag) {
    sf_fail_self(L, &sf_controller_tag);
  }
  return sf_as_controller(handle->object);
}

static int push_last_ground(lua_State *L, const sf_controller *c) {
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  bool has_user_data = ground != NULL && ((const sf_handle *)ground->handle)->has_user_data;
  sf_push_xyz(L, c->state.last_ground.id != 0 ? c->state.ground.normal : c->settings.up);
  sf_push_xyz(L, c->state.ground_velocity);
  sf_push_object_field(L, has_user_data ? ground : NULL, SF_FIELD_USER_DATA);
  sf_push_material(L, ground, c->state.ground.triangle);
  return 8;
}

/* See surefoot.core.sense in types/core.lua for the order. */
static int l_sense(lua_State *L) {
  luaL_checkstack(L, SENSED_VALUES + 2, NULL);
  const sf_controller *c = check_if_alive(L);
  if (c == NULL) {
    return 0;
  }
  const sf_surroundings *around = &c->state.surroundings;
  lua_pushboolean(L, sf_is_grounded(c));
  int count = 1 + sf_push_xyz(L, sf_foot(c));
  count += sf_push_xyz(L, c->state.velocity);
  count += sf_push_xyz(L, c->settings.up);
  lua_pushnumber(L, vec_length(c->object.world->gravity));
  count += 1 + push_last_ground(L, c);
  lua_pushboolean(L, !vec_is_zero(around->ceiling));
  if (vec_is_zero(around->steep) && vec_is_zero(around->wall)) {
    return count + 1;
  }
  lua_pushboolean(L, !vec_is_zero(around->steep));
  sf_push_xyz(L, around->steep);
  lua_pushboolean(L, !vec_is_zero(around->wall));
  sf_push_xyz(L, around->wall);
  return count + 9;
}

/* Moves it as the rules left `motion`. Returns whether it is grounded and whether crushed, or nothing. */
static int l_drive(lua_State *L) {
  enum { DT = 2, GROUNDED, CLIMBS_STEEP, VELOCITY, ACCELERATION = VELOCITY + 3, BOOST = ACCELERATION + 3 };
  sf_controller *c = check_if_alive(L);
  if (c == NULL) {
    return 0;
  }
  double dt = sf_check_range(L, DT, "dt", 0, SF_MAX_DT);
  vec3 velocity = sf_check_xyz(L, VELOCITY, "motion.v");
  sf_request request = sf_request_advance(dt, velocity, sf_check_xyz(L, ACCELERATION, "motion.a"));
  request.boost = sf_check_xyz(L, BOOST, "motion.dv");
  request.end_velocity = vec_add(request.end_velocity, request.boost);
  request.climbs_steep = lua_toboolean(L, CLIMBS_STEEP);
  const sf_handle *handle = c->object.handle;
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  if (sf_is_grounded(c) && !lua_toboolean(L, GROUNDED)) {
    sf_controller_leave_ground(c);
  }
  sf_controller_move(c, &request);
  sf_finish_call(L, world, first_event);
  if (handle->object == NULL) {
    return 0;
  }
  lua_pushboolean(L, sf_is_grounded(c));
  lua_pushboolean(L, c->state.status == SF_CRUSHED);
  return 2;
}

static sf_controller *check_changeable(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_check_unlocked(L, sf_world_of(&c->object));
  return c;
}

/* For what the rules' hooks did to the velocity, after the move. */
static int l_amend_velocity(lua_State *L) {
  sf_controller *c = check_changeable(L);
  c->state.velocity = sf_check_xyz(L, 2, "motion.v");
  return 0;
}

static int l_set_velocity(lua_State *L) {
  sf_controller *c = check_changeable(L);
  sf_controller_set_velocity(c, sf_check_xyz(L, 2, ""));
  return 0;
}

static int l_add_velocity(lua_State *L) {
  sf_controller *c = check_changeable(L);
  c->state.velocity = vec_add(c->state.velocity, sf_check_xyz(L, 2, ""));
  c->state.knows_velocity = true;
  return 0;
}

static int l_get_impact_speed(lua_State *L) {
  lua_pushnumber(L, sf_check_controller(L)->state.impact_speed);
  return 1;
}

static void check_sensor_name(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) {
    sf_fail_value(L, 2, "the sensor's name", "a string");
  }
}

/* The i-th sensor that the body is in, if it has the name at index 2. */
static sf_object *named_sensor(lua_State *L, const sf_controller *c, int i) {
  sf_object *sensor = sf_world_find(c->object.world, c->sensors.items[i]);
  sf_push_object_field(L, sensor, SF_FIELD_NAME);
  bool has_name = lua_rawequal(L, -1, 2);
  lua_pop(L, 1);
  return has_name ? sensor : NULL;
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

static void note_touch(void *is_touching, const sf_hit *touch) {
  (void)touch;
  *(bool *)is_touching = true;
}

static double immersion_in(const sf_controller *c, sf_object *sensor) {
  sf_query query = {
      .world = c->object.world, .groups = SF_BIT(SF_GROUP_SENSORS), .mask = UINT32_MAX, .only = sensor};
  vec3 axis = vec_scale(c->settings.up, c->settings.height), head = vec_add(sf_foot(c), axis);
  sf_convex point = sf_convex_capsule(SF_MIN_SIZE, 0, c->settings.up);
  bool is_under = false;
  sf_visit_touching(&query, &point, head, 0, note_touch, &is_under);
  if (is_under) {
    return 1;
  }
  sf_hit hit;
  return sf_raycast(&query, head, vec_negate(axis), &hit) ? 1 - hit.fraction : 0;
}

static int l_immersion(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  check_sensor_name(L);
  double deepest = 0;
  for (int i = 0; i < c->sensors.count; i++) {
    sf_object *sensor = named_sensor(L, c, i);
    deepest = sensor != NULL ? sf_max(deepest, immersion_in(c, sensor)) : deepest;
  }
  lua_pushnumber(L, deepest);
  return 1;
}

static int l_ground_to_world(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  vec3 point = sf_check_xyz(L, 2, "");
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  return ground != NULL ? sf_push_xyz(L, pose_to_world(&ground->state.pose, point)) : sf_push_nil(L);
}

void sf_open_character_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newCharacter", l_new_character},
                                       {"characterRecord", l_character_record},
                                       {"sense", l_sense},
                                       {"drive", l_drive},
                                       {"amendVelocity", l_amend_velocity},
                                       {"setVelocity", l_set_velocity},
                                       {"addVelocity", l_add_velocity},
                                       {"getImpactSpeed", l_get_impact_speed},
                                       {"inSensor", l_in_sensor},
                                       {"immersion", l_immersion},
                                       {"groundToWorld", l_ground_to_world},
                                       {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
