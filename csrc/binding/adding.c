/* world:addBox and its kin. */
#include "binding/parts.h"
#include "binding/types.h"

enum { SETTINGS = 2 };
#define MAX_FRICTION 10.0

static sf_collider_settings check_settings(lua_State *L) {
  static const char *const TYPES[] = {"static", "kinematic", "dynamic", NULL};
  sf_collider_settings settings;
  settings.type = (sf_type)sf_key_choice(L, SETTINGS, "type", TYPES, SF_STATIC);
  settings.sensor = sf_key_boolean(L, SETTINGS, "sensor", false);
  settings.state = sf_check_object_state(L, SETTINGS, SF_RIDE_CARRY);
  settings.state.pose.rotation = sf_key_rotation(L, SETTINGS, "rotation");
  settings.mass = sf_key_range(L, SETTINGS, "mass", SF_MIN_SIZE, SF_MAX_MASS, 1);
  settings.friction = sf_key_range(L, SETTINGS, "friction", 0, MAX_FRICTION, 0.5);
  /* Bullet multiplies the two, so a level must have 1 for a ball's own to count. */
  settings.restitution = sf_key_range(L, SETTINGS, "restitution", 0, 1, settings.type == SF_DYNAMIC ? 0 : 1);
  if (settings.sensor && settings.type == SF_DYNAMIC) {
    sf_fail(
        L,
        "a sensor's type must be \"static\" or \"kinematic\": a dynamic one would fall through everything");
  }
  return settings;
}

static void check_can_be_dynamic(lua_State *L, const sf_part_list *list) {
  for (int i = 0; i < list->parts.count; i++) {
    if (list->parts.items[i].kind != SF_PART_CONVEX) {
      sf_fail(
          L, "the type of a mesh or a heightfield cannot be \"dynamic\"; use a hull, or a compound of hulls");
    }
  }
}

/* Appends a run's first and last triangle and its material to the table below it, and returns the last. */
static int copy_run(lua_State *L, int run, int after, int triangle_count) {
  if (!lua_istable(L, -1)) {
    sf_fail_value(L, -1, "each of materials", "a table with first, count and material");
  }
  sf_get_key(L, -1, "first");
  int first = sf_check_integer(L, -1, "first, in materials,", after + 1, triangle_count);
  lua_rawseti(L, -3, 3 * run + 1);
  sf_get_key(L, -1, "count");
  int last = first - 1 + sf_check_integer(L, -1, "count, in materials,", 1, triangle_count - first + 1);
  lua_pop(L, 1);
  lua_pushinteger(L, last);
  lua_rawseti(L, -3, 3 * run + 2);
  if (!sf_push_key(L, lua_gettop(L), "material")) {
    lua_pushboolean(L, 0);
  } else if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail_value(L, -1, "material, in materials,", "a string");
  }
  lua_rawseti(L, -3, 3 * run + 3);
  return last;
}

/* The handle is on top of the stack. Its field is one name for the whole collider, or the runs. */
static bool copy_materials(lua_State *L, int triangle_count) {
  int handle = lua_gettop(L);
  if (sf_push_key(L, SETTINGS, "materials")) {
    if (!lua_istable(L, -1)) {
      sf_fail_value(L, -1, "materials", "a list of runs of triangles");
    }
    if (triangle_count == 0) {
      sf_fail(L, "materials is for a mesh or a heightfield; any collider may have one material");
    }
    lua_newtable(L);
    for (int run = 0, after = 0; (size_t)run < lua_rawlen(L, handle + 1); run++) {
      lua_rawgeti(L, handle + 1, run + 1);
      after = copy_run(L, run, after, triangle_count);
      lua_pop(L, 1);
    }
  } else if (!sf_push_key(L, SETTINGS, "material")) {
    return false;
  } else if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail_value(L, -1, "material", "a string");
  }
  sf_set_field(L, handle, SF_FIELD_MATERIALS);
  lua_settop(L, handle);
  return true;
}

static int run_field(lua_State *L, int run, int field) {
  lua_rawgeti(L, -1, 3 * run + field);
  int value = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

void sf_push_material(lua_State *L, const sf_object *object, int triangle) {
  bool has_materials = object != NULL && ((const sf_handle *)object->handle)->has_materials;
  sf_push_object_field(L, has_materials ? object : NULL, SF_FIELD_MATERIALS);
  if (!lua_istable(L, -1)) {
    return;
  }
  int low = 0, high = (int)lua_rawlen(L, -1) / 3;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    *(run_field(L, middle, 1) <= triangle + 1 ? &low : &high) = middle;
  }
  bool is_in_run = run_field(L, low, 1) <= triangle + 1 && triangle + 1 <= run_field(L, low, 2);
  lua_rawgeti(L, -1, 3 * low + 3);
  lua_remove(L, -2);
  if (!is_in_run || !lua_toboolean(L, -1)) {
    lua_pop(L, 1);
    lua_pushnil(L);
  }
}

static void copy_name(lua_State *L) {
  int handle = lua_gettop(L);
  if (sf_push_key(L, SETTINGS, "name")) {
    if (lua_type(L, -1) != LUA_TSTRING) {
      sf_fail_value(L, -1, "name", "a string");
    }
    sf_set_field(L, handle, SF_FIELD_NAME);
  }
}

static int l_add(lua_State *L) {
  static const char *const KEYS[] = {"position", "rotation", "scale",       "type", "layer",    "mask",
                                     "sensor",   "ride",     "userData",    "name", "material", "materials",
                                     "mass",     "friction", "restitution", NULL};
  sf_check_unlocked(L, sf_check_world(L));
  lua_settop(L, SETTINGS);
  sf_part_list *list = sf_push_parts(L, SETTINGS, (sf_part_shape)lua_tointeger(L, lua_upvalueindex(1)), KEYS);
  sf_collider_settings settings = check_settings(L);
  if (settings.type == SF_DYNAMIC) {
    check_can_be_dynamic(L, list);
  }
  sf_handle *handle = sf_push_new_handle(L, &sf_collider_tag, SF_COLLIDER_TYPE, SETTINGS);
  handle->has_materials = copy_materials(L, list->parts.count == 1 ? list->parts.items[0].triangle_count : 0);
  copy_name(L);
  sf_world *world = &sf_prepare_to_add(L)->scene.world;
  sf_adopt(L, (sf_object *)sf_collider_create(world, &settings, list->parts.items, list->parts.count));
  *list = (sf_part_list){.sample_count = 0};
  return 1;
}

void sf_open_adding_methods(lua_State *L) {
  static const char *const NAMES[SF_PART_SHAPE_COUNT] = {"addBox",         "addSphere",  "addCapsule",
                                                         "addCylinder",    "addHull",    "addMesh",
                                                         "addHeightfield", "addCompound"};
  for (int shape = 0; shape < SF_PART_SHAPE_COUNT; shape++) {
    lua_pushinteger(L, shape);
    lua_pushcclosure(L, l_add, 1);
    lua_setfield(L, -2, NAMES[shape]);
  }
}
