/* Reads a controller's settings from the constructor's table, and gives each its getter and setter. */
#include "binding/settings.h"

#include "base/ranges.h"
#include "binding/callbacks/events.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/keys.h"
#include "binding/values/lookup.h"
#include "binding/values/push.h"

#include <stddef.h>

static const char *const SHAPE_NAMES[] = {"capsule", "box", NULL};
static const char *const CLIMBING_NAMES[] = {"constrained", "easy", NULL};

typedef struct number_setting {
  const char *key, *getter, *setter; /* The two with no setter are changed by `resize`. */
  size_t offset;                     /* in sf_settings */
  double low, high;
} number_setting;

/* The rows of NUMBERS. The height comes before the step height, whose limit it is. */
enum {
  SETTING_RADIUS,
  SETTING_HEIGHT,
  SETTING_SKIN,
  SETTING_STEP_HEIGHT,
  SETTING_SNAP_DISTANCE,
  SETTING_MAX_SLOPE,
  SETTING_MASS,
  SETTING_PUSH_FORCE,
  NUMBER_SETTING_COUNT
};

static const number_setting NUMBERS[NUMBER_SETTING_COUNT] = {
    {"radius", "getRadius", NULL, offsetof(sf_settings, radius), SF_MIN_SIZE, SF_MAX_LENGTH},
    {"height", "getHeight", NULL, offsetof(sf_settings, height), SF_MIN_SIZE, SF_MAX_LENGTH},
    {"skin", "getSkin", "setSkin", offsetof(sf_settings, skin), 0, SF_MAX_LENGTH},
    {"stepHeight", "getStepHeight", "setStepHeight", offsetof(sf_settings, step_height), 0, SF_MAX_LENGTH},
    {"snapDistance", "getSnapDistance", "setSnapDistance", offsetof(sf_settings, snap_distance), 0,
     SF_MAX_LENGTH},
    {"maxSlope", "getMaxSlope", "setMaxSlope", offsetof(sf_settings, max_slope), 0, SF_PI / 2},
    {"mass", "getMass", "setMass", offsetof(sf_settings, mass), SF_MIN_SIZE, SF_MAX_MASS},
    {"pushForce", "getPushForce", "setPushForce", offsetof(sf_settings, push_force), 0, SF_MAX_MASS},
};

typedef struct flag_setting {
  const char *key, *getter, *setter;
  size_t offset; /* in sf_settings */
} flag_setting;

enum { FLAG_SETTING_COUNT = 3 };

static const flag_setting FLAGS[FLAG_SETTING_COUNT] = {
    {"stepInAir", "getStepInAir", "setStepInAir", offsetof(sf_settings, steps_in_air)},
    {"flatFoot", "getFlatFoot", "setFlatFoot", offsetof(sf_settings, has_flat_foot)},
    {"pushable", "getPushable", "setPushable", offsetof(sf_settings, is_pushable)},
};

static const sf_settings DEFAULTS = {.radius = 0.3,
                                     .height = 1.8,
                                     .skin = 0.02,
                                     .step_height = 0.35,
                                     .snap_distance = -1, /* not set: see sf_snap_distance */
                                     .max_slope = 50 * (SF_PI / 180),
                                     .mass = 70,
                                     .push_force = 500,
                                     .up = {0, 1, 0},
                                     .side = {1, 0, 0}};

static double *number_in(sf_settings *settings, int which) {
  return (double *)(void *)((char *)settings + NUMBERS[which].offset);
}

static bool *flag_in(sf_settings *settings, int which) {
  return (bool *)((char *)settings + FLAGS[which].offset);
}

static void read_number(lua_State *L, int index, int which, sf_settings *settings) {
  const number_setting *setting = &NUMBERS[which];
  if (which == SETTING_MAX_SLOPE && lua_tonumber(L, index) > setting->high) {
    sf_fail_value(L, index, setting->key, "in radians, at most pi / 2 (for degrees, use math.rad)");
  }
  double high = which == SETTING_STEP_HEIGHT ? settings->height : setting->high;
  *number_in(settings, which) = sf_check_range(L, index, setting->key, setting->low, high);
}

static void check_proportions(lua_State *L, const sf_settings *settings) {
  if (settings->shape == SF_SHAPE_CAPSULE && settings->height < 2 * settings->radius) {
    sf_fail(L, "a capsule's height includes both caps, so it must be at least 2 * radius = %g, got %g",
            2 * settings->radius, settings->height);
  }
}

sf_settings sf_check_controller_settings(lua_State *L, int table, vec3 gravity) {
  sf_settings settings = DEFAULTS;
  settings.shape = (sf_shape)sf_key_choice(L, table, "shape", SHAPE_NAMES, SF_SHAPE_CAPSULE);
  settings.climbing = (sf_climbing)sf_key_choice(L, table, "climbing", CLIMBING_NAMES, SF_CLIMB_CONSTRAINED);
  for (int which = 0; which < NUMBER_SETTING_COUNT; which++) {
    if (sf_push_key(L, table, NUMBERS[which].key)) {
      read_number(L, -1, which, &settings);
      lua_pop(L, 1);
    }
  }
  for (int which = 0; which < FLAG_SETTING_COUNT; which++) {
    *flag_in(&settings, which) = sf_key_boolean(L, table, FLAGS[which].key, false);
  }
  check_proportions(L, &settings);
  vec3 against_gravity = vec_unit(vec_sub(VEC_ZERO, gravity));
  vec3 up = sf_key_vector(L, table, "up", vec_is_zero(against_gravity) ? DEFAULTS.up : against_gravity);
  settings.up = sf_check_direction(L, up, "up");
  settings.side = sf_side_after_turn(DEFAULTS.up, DEFAULTS.side, settings.up);
  return settings;
}

static int configure(lua_State *L, sf_controller *c, const sf_settings *settings) {
  sf_prepare_change(L, sf_world_of(&c->object));
  sf_controller_configure(c, settings, &c->object.state);
  return 0;
}

/* The upvalue of this function and the next is a row of NUMBERS. */
static int l_get_number(lua_State *L) {
  sf_settings *settings = &sf_check_controller(L)->settings;
  int which = (int)lua_tointeger(L, lua_upvalueindex(1));
  lua_pushnumber(L, which == SETTING_STEP_HEIGHT     ? sf_step_height(settings)
                    : which == SETTING_SNAP_DISTANCE ? sf_snap_distance(settings)
                                                     : *number_in(settings, which));
  return 1;
}

static int l_set_number(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_settings settings = c->settings;
  read_number(L, 2, (int)lua_tointeger(L, lua_upvalueindex(1)), &settings);
  return configure(L, c, &settings);
}

/* The upvalue of this function and the next is a row of FLAGS. */
static int l_get_flag(lua_State *L) {
  int which = (int)lua_tointeger(L, lua_upvalueindex(1));
  lua_pushboolean(L, *flag_in(&sf_check_controller(L)->settings, which));
  return 1;
}

static int l_set_flag(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_settings settings = c->settings;
  int which = (int)lua_tointeger(L, lua_upvalueindex(1));
  *flag_in(&settings, which) = sf_check_boolean(L, 2, FLAGS[which].key);
  return configure(L, c, &settings);
}

static int l_get_shape(lua_State *L) {
  lua_pushstring(L, SHAPE_NAMES[sf_check_controller(L)->settings.shape]);
  return 1;
}

static int l_get_climbing(lua_State *L) {
  lua_pushstring(L, CLIMBING_NAMES[sf_check_controller(L)->settings.climbing]);
  return 1;
}

static int l_set_climbing(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_settings settings = c->settings;
  settings.climbing = (sf_climbing)sf_check_choice(L, 2, "climbing", CLIMBING_NAMES);
  return configure(L, c, &settings);
}

static int l_get_up(lua_State *L) {
  return sf_push_xyz(L, sf_check_controller(L)->settings.up);
}

static sf_anchor check_anchor(lua_State *L, int index) {
  static const char *const ANCHORS[] = {"foot", "center", "head", NULL};
  return lua_isnoneornil(L, index) ? SF_ANCHOR_FOOT : (sf_anchor)sf_check_choice(L, index, "anchor", ANCHORS);
}

static int set_up(lua_State *L, sf_anchor anchor) {
  sf_controller *c = sf_check_controller(L);
  vec3 up = sf_check_direction(L, sf_check_xyz(L, 2, "up's "), "up");
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  lua_pushboolean(L, sf_controller_set_up(c, up, anchor));
  sf_finish_call(L, world, first_event);
  return 1;
}

static int l_set_up(lua_State *L) {
  return set_up(L, SF_ANCHOR_FOOT);
}

/* For motion:setUp. The method above takes no anchor, because games pass it the last results of a raycast. */
static int l_set_up_about(lua_State *L) {
  return set_up(L, check_anchor(L, 5));
}

static int l_resize(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_settings settings = c->settings;
  read_number(L, 2, SETTING_HEIGHT, &settings);
  if (!lua_isnoneornil(L, 3)) {
    read_number(L, 3, SETTING_RADIUS, &settings);
  }
  sf_anchor anchor = check_anchor(L, 4);
  check_proportions(L, &settings);
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  lua_pushboolean(L, sf_controller_resize(c, settings.height, settings.radius, anchor));
  sf_finish_call(L, world, first_event);
  return 1;
}

static void add_accessor(lua_State *L, const char *name, lua_CFunction function, int which) {
  if (name != NULL) {
    lua_pushinteger(L, which);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
  }
}

void sf_open_setting_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"getShape", l_get_shape},
                                     {"getClimbing", l_get_climbing},
                                     {"setClimbing", l_set_climbing},
                                     {"getUp", l_get_up},
                                     {"setUp", l_set_up},
                                     {"resize", l_resize},
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
  for (int which = 0; which < NUMBER_SETTING_COUNT; which++) {
    add_accessor(L, NUMBERS[which].getter, l_get_number, which);
    add_accessor(L, NUMBERS[which].setter, l_set_number, which);
  }
  for (int which = 0; which < FLAG_SETTING_COUNT; which++) {
    add_accessor(L, FLAGS[which].getter, l_get_flag, which);
    add_accessor(L, FLAGS[which].setter, l_set_flag, which);
  }
}

void sf_open_setting_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"setUpAbout", l_set_up_about}, {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
