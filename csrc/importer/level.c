#include "importer/level.h"

#include "base/ranges.h"

#include <math.h>

/* The stack indices of the three lists, and how much they hold. */
typedef struct level_lists {
  int vertices, indices, groups;
  int vertex_count, triangle_count, group_count;
} level_lists;

static bool is_in_range(const sf_level_part *part) {
  for (size_t i = 0; i < part->mesh.vertex_count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      if (!(fabs(sf_placement_coordinate(&part->placement, part->mesh.positions + 3 * i, axis)) <=
            SF_MAX_LENGTH)) {
        return false;
      }
    }
  }
  return true;
}

static void set_name(lua_State *L, const char *key, const char *name) {
  if (name[0] != '\0') {
    lua_pushstring(L, name);
    lua_setfield(L, -2, key);
  }
}

static void append_group(lua_State *L, level_lists *lists, const sf_level_part *part) {
  lua_createtable(L, 0, 4);
  lua_pushinteger(L, lists->triangle_count + 1);
  lua_setfield(L, -2, "first");
  lua_pushinteger(L, (lua_Integer)part->mesh.triangle_count);
  lua_setfield(L, -2, "count");
  set_name(L, "object", part->object);
  set_name(L, "material", part->material);
  lua_rawseti(L, lists->groups, ++lists->group_count);
}

/* A mirroring transform flips the winding of triangles, so this flips it back. */
static void append_triangles(lua_State *L, level_lists *lists, const sf_level_part *part) {
  bool reverses = sf_placement_mirrors(&part->placement);
  for (size_t i = 0; i < part->mesh.triangle_count; i++, lists->triangle_count++) {
    for (int corner = 0; corner < 3; corner++) {
      lua_Integer vertex = part->mesh.indices[3 * i + (size_t)(reverses ? 2 - corner : corner)];
      lua_pushinteger(L, lists->vertex_count + vertex + 1);
      lua_rawseti(L, lists->indices, 3 * lists->triangle_count + corner + 1);
    }
  }
}

static void append_vertices(lua_State *L, level_lists *lists, const sf_level_part *part) {
  for (size_t i = 0; i < part->mesh.vertex_count; i++, lists->vertex_count++) {
    for (int axis = 0; axis < 3; axis++) {
      lua_pushnumber(L, sf_placement_coordinate(&part->placement, part->mesh.positions + 3 * i, axis));
      lua_rawseti(L, lists->vertices, 3 * lists->vertex_count + axis + 1);
    }
  }
}

static int push_list(lua_State *L, size_t length) {
  lua_createtable(L, (int)length, 0);
  return lua_gettop(L);
}

/* A file that breaks addMesh's limits is no mistake of the caller's, so this does not raise. */
int sf_push_level(lua_State *L, const sf_level_part *parts, size_t count) {
  size_t vertices = 0, triangles = 0;
  for (size_t i = 0; i < count; i++) {
    vertices += parts[i].mesh.vertex_count;
    triangles += parts[i].mesh.triangle_count;
  }
  if (triangles > SF_MAX_TRIANGLES || vertices / 3 > SF_MAX_TRIANGLES) {
    return sf_push_refusal(L, SF_TOO_MANY_TRIANGLES);
  }
  for (size_t i = 0; i < count; i++) {
    if (!is_in_range(&parts[i])) {
      return sf_push_refusal(L, SF_BAD_VERTEX);
    }
  }

  int level = push_list(L, 0);
  level_lists lists = {.vertices = push_list(L, 3 * vertices)};
  lists.indices = push_list(L, 3 * triangles);
  lists.groups = push_list(L, count);
  for (size_t i = 0; i < count; i++) {
    append_group(L, &lists, &parts[i]);
    append_triangles(L, &lists, &parts[i]);
    append_vertices(L, &lists, &parts[i]);
  }
  lua_setfield(L, level, "groups");
  lua_setfield(L, level, "indices");
  lua_setfield(L, level, "vertices");
  return 1;
}

int sf_push_refusal(lua_State *L, const char *cause) {
  lua_pushnil(L);
  lua_pushstring(L, cause);
  return 2;
}

sf_placement sf_check_placement(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  sf_placement placement;
  for (int i = 0; i < 3 * 4; i++) {
    lua_rawgeti(L, index, i + 1);
    placement.rows[i / 4][i % 4] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return placement;
}
