/* Stores and looks up a collider's materials. A handle's SF_FIELD_MATERIALS is either one name, or a flat
 * list of runs in the order of their triangles. */
#include "binding/materials.h"

#include "binding/handles/fields.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/lookup.h"

/* The values of one run: its first and last triangle, counted from 1, and its material. */
enum { RUN_FIRST = 1, RUN_LAST, RUN_MATERIAL, VALUES_PER_RUN = RUN_MATERIAL };

/* A compound's list also holds the collider's own material, for the triangles that are in no run. */
enum { FALLBACK_KEY = 0 };

/* Adds the triangles from `first` to `last` to the list at `runs`. `material` is the index of their name. If
 * it is SF_NO_MATERIAL, or if there are no such triangles, nothing is added. */
static void append_run(lua_State *L, int runs, int first, int last, int material) {
  if (material == SF_NO_MATERIAL || first > last) {
    return;
  }
  int length = (int)lua_rawlen(L, runs);
  lua_pushinteger(L, first);
  lua_rawseti(L, runs, length + RUN_FIRST);
  lua_pushinteger(L, last);
  lua_rawseti(L, runs, length + RUN_LAST);
  lua_pushvalue(L, material);
  lua_rawseti(L, runs, length + RUN_MATERIAL);
}

static int push_name(lua_State *L, int table, const char *what, int otherwise) {
  if (!sf_push_key(L, table, "material")) {
    return otherwise;
  }
  if (lua_type(L, -1) != LUA_TSTRING) {
    sf_fail_value(L, -1, what, "a string");
  }
  return lua_gettop(L);
}

int sf_push_material_key(lua_State *L, int table, int otherwise) {
  return push_name(L, table, "material", otherwise);
}

/* Checks the game's run on top of the stack, which must start after the triangle `after`, and appends it and
 * the gap before it. Returns the run's last triangle. */
static int copy_run(lua_State *L, const sf_material_target *to, int after) {
  int run = lua_gettop(L);
  if (!lua_istable(L, run)) {
    sf_fail_value(L, run, "each of materials", "a table with first, count and material");
  }
  sf_get_key(L, run, "first");
  int first = sf_check_integer(L, -1, "first, in materials,", after + 1, to->part->triangle_count);
  sf_get_key(L, run, "count");
  int count = sf_check_integer(L, -1, "count, in materials,", 1, to->part->triangle_count - first + 1);
  int last = first + count - 1, before = to->part->first_number;
  int material = push_name(L, run, "material, in materials,", to->material);
  append_run(L, to->runs, before + after + 1, before + first - 1, to->material);
  append_run(L, to->runs, before + first, before + last, material);
  lua_settop(L, run);
  return last;
}

/* Copies the game's list on top of the stack. Returns the last triangle that it covers. */
static int copy_runs(lua_State *L, const sf_material_target *to, bool has_triangles) {
  if (!lua_istable(L, -1)) {
    sf_fail_value(L, -1, "materials", "a list of runs of triangles");
  }
  if (!has_triangles) {
    sf_fail(L, "materials is for a mesh or a heightfield; any collider or part may have one material");
  }
  int after = 0;
  for (int run = 1; (size_t)run <= lua_rawlen(L, -1); run++) {
    lua_rawgeti(L, -1, run);
    after = copy_run(L, to, after);
    lua_pop(L, 1);
  }
  return after;
}

void sf_copy_part_materials(lua_State *L, int table, const sf_material_target *to) {
  int after = 0, before = to->part->first_number;
  if (sf_push_key(L, table, "materials")) {
    after = copy_runs(L, to, to->part->triangle_count > 0);
    lua_pop(L, 1);
  }
  append_run(L, to->runs, before + after + 1, before + sf_part_piece_count(to->part), to->material);
}

bool sf_store_materials(lua_State *L, int settings, int runs, const sf_part *parts, int part_count) {
  int handle = lua_gettop(L);
  if (parts[0].is_numbered) {
    if (sf_push_key(L, settings, "materials")) {
      sf_fail(L, "materials cannot be given for a compound whose parts have materials; give it to a part");
    }
    if (sf_push_material_key(L, settings, SF_NO_MATERIAL) != SF_NO_MATERIAL) {
      lua_rawseti(L, runs, FALLBACK_KEY);
    }
    lua_pushvalue(L, runs);
  } else if (sf_push_key(L, settings, "materials")) {
    lua_newtable(L);
    lua_pushvalue(L, -2);
    copy_runs(L, &(sf_material_target){handle + 2, parts, SF_NO_MATERIAL},
              part_count == 1 && parts[0].triangle_count > 0);
    lua_pop(L, 1);
  } else if (sf_push_material_key(L, settings, SF_NO_MATERIAL) == SF_NO_MATERIAL) {
    return false;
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
  bool is_in_run =
      high > 0 && run_field(L, low, RUN_FIRST) <= triangle && triangle <= run_field(L, low, RUN_LAST);
  return is_in_run ? low : -1;
}

void sf_push_material(lua_State *L, const sf_object *object, int triangle) {
  bool has_materials = object != NULL && ((const sf_handle *)object->handle)->has_materials;
  sf_push_object_field(L, has_materials ? object : NULL, SF_FIELD_MATERIALS);
  if (!lua_istable(L, -1)) {
    return;
  }
  int run = find_run(L, triangle + 1);
  lua_rawgeti(L, -1, run >= 0 ? VALUES_PER_RUN * run + RUN_MATERIAL : FALLBACK_KEY);
  lua_remove(L, -2);
}
