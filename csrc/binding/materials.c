/* Stores and looks up a collider's materials. A handle's SF_FIELD_MATERIALS is either one name, or a flat
 * list of runs in the order of their triangles. */
#include "binding/materials.h"

#include "binding/handles/fields.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/lookup.h"

/* The values of one run: its first and last triangle, counted from 1, and its material or false. */
enum { RUN_FIRST = 1, RUN_LAST, RUN_MATERIAL, VALUES_PER_RUN = RUN_MATERIAL };

/* Checks the game's run on top of the stack, which must start after the triangle `after`, and appends it to
 * the flat list below it. Returns the run's last triangle. */
static int copy_run(lua_State *L, int run, int after, int triangle_count) {
  if (!lua_istable(L, -1)) {
    sf_fail_value(L, -1, "each of materials", "a table with first, count and material");
  }
  sf_get_key(L, -1, "first");
  int first = sf_check_integer(L, -1, "first, in materials,", after + 1, triangle_count);
  lua_rawseti(L, -3, VALUES_PER_RUN * run + RUN_FIRST);
  sf_get_key(L, -1, "count");
  int last = first - 1 + sf_check_integer(L, -1, "count, in materials,", 1, triangle_count - first + 1);
  lua_pop(L, 1);
  lua_pushinteger(L, last);
  lua_rawseti(L, -3, VALUES_PER_RUN * run + RUN_LAST);
  if (!sf_push_key(L, lua_gettop(L), "material")) {
    lua_pushboolean(L, 0);
  } else if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail_value(L, -1, "material, in materials,", "a string");
  }
  lua_rawseti(L, -3, VALUES_PER_RUN * run + RUN_MATERIAL);
  return last;
}

bool sf_copy_materials(lua_State *L, int settings, int triangle_count) {
  int handle = lua_gettop(L);
  if (sf_push_key(L, settings, "materials")) {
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
  } else if (!sf_push_key(L, settings, "material")) {
    return false;
  } else if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail_value(L, -1, "material", "a string");
  }
  sf_set_field(L, handle, SF_FIELD_MATERIALS);
  lua_settop(L, handle);
  return true;
}

/* Reads from the flat list on top of the stack. */
static int run_field(lua_State *L, int run, int field) {
  lua_rawgeti(L, -1, VALUES_PER_RUN * run + field);
  int value = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

/* Returns the run that has the triangle, or -1. The search is binary. */
static int find_run(lua_State *L, int triangle) {
  int low = 0, high = (int)lua_rawlen(L, -1) / VALUES_PER_RUN;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    if (run_field(L, middle, RUN_FIRST) <= triangle) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return run_field(L, low, RUN_FIRST) <= triangle && triangle <= run_field(L, low, RUN_LAST) ? low : -1;
}

void sf_push_material(lua_State *L, const sf_object *object, int triangle) {
  bool has_materials = object != NULL && ((const sf_handle *)object->handle)->has_materials;
  sf_push_object_field(L, has_materials ? object : NULL, SF_FIELD_MATERIALS);
  if (!lua_istable(L, -1)) {
    return;
  }
  int run = find_run(L, triangle + 1);
  if (run >= 0) {
    lua_rawgeti(L, -1, VALUES_PER_RUN * run + RUN_MATERIAL);
    lua_remove(L, -2);
  }
  if (run < 0 || !lua_toboolean(L, -1)) {
    lua_pop(L, 1);
    lua_pushnil(L);
  }
}
