/* What the Lua half needs to run a character's rules: one call to read the body, one to move it. */
#include "binding/types.h"
#include "controller/sensors.h"

/* Far more room than `motion` needs, so that few of its keys collide: they are looked up all through a tick.
 */
enum { MOTION_SLOTS = 512 };

static int l_new_character(lua_State *L) {
  return sf_new_controller(L, true);
}

static sf_controller *check_character(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  if (!c->is_character) {
    sf_fail(L, "self must be a character, got a bare controller");
  }
  return c;
}

static int l_character_record(lua_State *L) {
  check_character(L);
  sf_push_field(L, 1, SF_FIELD_RECORD);
  return 1;
}

/* Checks a vector, and returns the record and the length. Games call setMove for every character in every
 * frame. */
static int l_record_and_vector(lua_State *L) {
  check_character(L);
  double length = vec_length(sf_check_xyz(L, 2, ""));
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, SF_FIELD_RECORD);
  lua_pushnumber(L, length);
  return 2;
}

static int l_new_motion(lua_State *L) {
  lua_createtable(L, 0, MOTION_SLOTS);
  return 1;
}

/* NULL if a callback or a rule has destroyed it. */
static sf_controller *check_if_alive(lua_State *L) {
  const sf_handle *handle = lua_touserdata(L, 1);
  if (handle == NULL || lua_rawlen(L, 1) != sizeof *handle || handle->tag != &sf_controller_tag) {
    sf_fail_self(L, &sf_controller_tag);
  }
  return sf_as_controller(handle->object);
}

static int push_ground_labels(lua_State *L, const sf_object *ground, int triangle) {
  const sf_handle *handle = ground != NULL ? ground->handle : NULL;
  sf_push_object_field(L, handle != NULL && handle->has_user_data ? ground : NULL, SF_FIELD_USER_DATA);
  sf_push_material(L, ground, triangle);
  return 2;
}

/* Whether there is anything but zeros, false and nil for senseMore to give. */
static bool has_more_to_sense(const sf_controller *c) {
  const sf_surroundings *around = &c->state.surroundings;
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  const sf_handle *handle = ground != NULL ? ground->handle : NULL;
  return !vec_is_zero(c->state.ground_velocity) || !vec_is_zero(around->steep) ||
         !vec_is_zero(around->wall) || !vec_is_zero(around->ceiling) ||
         (handle != NULL && (handle->has_user_data || handle->has_materials));
}

/* These two give what `motion` shows of the body, in the order that motion.lua takes it. */
static int l_sense(lua_State *L) {
  const sf_controller *c = check_if_alive(L);
  if (c == NULL) {
    return 0;
  }
  lua_pushboolean(L, has_more_to_sense(c));
  lua_pushboolean(L, sf_is_grounded(c));
  lua_pushnumber(L, vec_length(c->object.world->gravity));
  int count = 3 + sf_push_xyz(L, sf_foot(c));
  count += sf_push_xyz(L, c->state.velocity);
  count += sf_push_xyz(L, c->settings.up);
  return count + sf_push_xyz(L, c->state.last_ground.id != 0 ? c->state.ground.normal : c->settings.up);
}

static int l_sense_more(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  const sf_surroundings *around = &c->state.surroundings;
  int count =
      push_ground_labels(L, sf_world_find(c->object.world, c->state.last_ground), c->state.ground.triangle);
  count += sf_push_xyz(L, c->state.ground_velocity);
  count += sf_push_xyz(L, around->steep);
  count += sf_push_xyz(L, around->wall);
  lua_pushboolean(L, !vec_is_zero(around->steep));
  lua_pushboolean(L, !vec_is_zero(around->wall));
  lua_pushboolean(L, !vec_is_zero(around->ceiling));
  return count + 3;
}

static int l_slide_along(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return sf_push_xyz(L, sf_controller_clip_horizontal(c, sf_check_xyz(L, 2, "")));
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
  sf_controller *c = check_character(L);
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
  c->state.has_velocity = true;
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

static int l_ground_to_world(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  vec3 point = sf_check_xyz(L, 2, "");
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  return ground != NULL ? sf_push_xyz(L, pose_to_world(&ground->state.pose, point)) : sf_push_nil(L);
}

void sf_open_character_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newCharacter", l_new_character},
                                       {"characterRecord", l_character_record},
                                       {"recordAndVector", l_record_and_vector},
                                       {"newMotion", l_new_motion},
                                       {"sense", l_sense},
                                       {"senseMore", l_sense_more},
                                       {"slideAlong", l_slide_along},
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
