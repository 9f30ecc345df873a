/* The methods that add a collider to a world: addBox, addMesh and the others. */
#include "binding/add_collider.h"

#include "base/ranges.h"
#include "binding/handles/fields.h"
#include "binding/handles/game_id.h"
#include "binding/handles/handle.h"
#include "binding/handles/lifetime.h"
#include "binding/handles/object_state.h"
#include "binding/handles/userdata.h"
#include "binding/materials.h"
#include "binding/shapes.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/keys.h"
#include "binding/values/lookup.h"
#include "binding/values/vectors.h"
#include "controller/dynamic_sensors.h"
#include "dynamics/changes.h"

enum { ARG_SETTINGS = 2 };

static void check_centre_of_mass(lua_State *L, sf_collider_settings *settings) {
  static const char *const PLACES[] = {"position", "shape", NULL};
  if (!sf_push_key(L, ARG_SETTINGS, "centerOfMass")) {
    return;
  }
  if (settings->type != SF_DYNAMIC) {
    sf_fail(L, "centerOfMass needs a collider whose type is \"dynamic\"");
  }
  if (lua_type(L, -1) == LUA_TSTRING) {
    settings->finds_centre_of_mass = sf_check_choice(L, -1, "centerOfMass", PLACES) == 1;
  } else {
    settings->centre_of_mass = sf_check_vector(L, -1, "centerOfMass");
  }
  lua_pop(L, 1);
}

static sf_collider_settings check_settings(lua_State *L) {
  static const char *const TYPES[] = {"static", "kinematic", "dynamic", NULL};
  sf_collider_settings settings = {.type = SF_STATIC};
  settings.type = (sf_type)sf_key_choice(L, ARG_SETTINGS, "type", TYPES, SF_STATIC);
  settings.sensor = sf_key_boolean(L, ARG_SETTINGS, "sensor", false);
  settings.is_one_way = sf_key_boolean(L, ARG_SETTINGS, "oneWay", false);
  settings.state = sf_check_object_state(L, ARG_SETTINGS, SF_RIDE_CARRY);
  settings.state.pose.rotation = sf_key_rotation(L, ARG_SETTINGS, "rotation");
  settings.mass = sf_key_range(L, ARG_SETTINGS, "mass", SF_MIN_SIZE, SF_MAX_MASS, 1);
  settings.friction = sf_key_range(L, ARG_SETTINGS, "friction", 0, SF_MAX_FRICTION, 0.5);
  check_centre_of_mass(L, &settings);
  /* The restitutions of two colliders are multiplied. A floor needs 1, or no ball would bounce on it. */
  settings.restitution =
      sf_key_range(L, ARG_SETTINGS, "restitution", 0, 1, settings.type == SF_DYNAMIC ? 0 : 1);
  if (settings.sensor && settings.type == SF_DYNAMIC) {
    sf_fail(
        L,
        "a sensor's type must be \"static\" or \"kinematic\": a dynamic one would fall through everything");
  }
  if (settings.is_one_way && (settings.sensor || settings.type == SF_DYNAMIC)) {
    sf_fail(L, "oneWay needs a solid collider whose type is \"static\" or \"kinematic\"");
  }
  return settings;
}

static bool check_detects_dynamic(lua_State *L, const sf_collider_settings *settings) {
  bool detects_dynamic = sf_key_boolean(L, ARG_SETTINGS, "detectDynamic", false);
  if (detects_dynamic && !settings->sensor) {
    sf_fail(L, "detectDynamic needs a collider made with sensor = true");
  }
  return detects_dynamic;
}

static void check_can_be_dynamic(lua_State *L, const sf_part_list *list) {
  for (int i = 0; i < list->parts.count; i++) {
    if (list->parts.items[i].kind != SF_PART_CONVEX) {
      sf_fail(
          L, "the type of a mesh or a heightfield cannot be \"dynamic\"; use a hull, or a compound of hulls");
    }
  }
}

static void copy_name(lua_State *L) {
  int handle = lua_gettop(L);
  if (sf_push_key(L, ARG_SETTINGS, "name")) {
    if (lua_type(L, -1) != LUA_TSTRING) {
      sf_fail_value(L, -1, "name", "a string");
    }
    sf_set_field(L, handle, SF_FIELD_NAME);
  }
}

/* Its upvalue is the shape. */
static int l_add(lua_State *L) {
  static const char *const KEYS[] = {"centerOfMass", "position", "rotation",      "scale", "type",
                                     "layer",        "mask",     "sensor",        "ride",  "userData",
                                     "name",         "material", "materials",     "mass",  "friction",
                                     "restitution",  "oneWay",   "detectDynamic", "id",    NULL};
  sf_prepare_change(L, sf_check_world(L));
  lua_settop(L, ARG_SETTINGS);
  sf_part_list *list =
      sf_push_parts(L, ARG_SETTINGS, (sf_collider_shape)lua_tointeger(L, lua_upvalueindex(1)), KEYS);
  sf_collider_settings settings = check_settings(L);
  if (settings.type == SF_DYNAMIC) {
    check_can_be_dynamic(L, list);
  }
  bool detects_dynamic = check_detects_dynamic(L, &settings);
  settings.game_id = sf_push_id_key(L, ARG_SETTINGS);
  sf_handle *handle = sf_push_new_handle(L, &sf_collider_tag, SF_COLLIDER_TYPE, ARG_SETTINGS);
  handle->has_materials =
      sf_store_materials(L, ARG_SETTINGS, list->material_runs, list->parts.items, list->parts.count);
  copy_name(L);
  sf_scene *scene = &sf_prepare_to_add(L, &settings.game_id)->scene;
  if (detects_dynamic && !sf_reserve_dynamic_sensor(scene)) {
    sf_fail_memory(L);
  }
  sf_attach_object(
      L, (sf_object *)sf_add_collider(&scene->world, &settings, list->parts.items, list->parts.count));
  if (detects_dynamic) {
    sf_add_dynamic_sensor(scene, handle->object);
  }
  /* The collider owns the parts from here on, so the list must not free them. */
  *list = (sf_part_list){.sample_count = 0};
  return 1;
}

void sf_open_add_collider_methods(lua_State *L) {
  static const char *const NAMES[SF_COLLIDER_SHAPE_COUNT] = {"addBox",         "addSphere",  "addCapsule",
                                                             "addCylinder",    "addHull",    "addMesh",
                                                             "addHeightfield", "addCompound"};
  for (int shape = 0; shape < SF_COLLIDER_SHAPE_COUNT; shape++) {
    lua_pushinteger(L, shape);
    lua_pushcclosure(L, l_add, 1);
    lua_setfield(L, -2, NAMES[shape]);
  }
}
