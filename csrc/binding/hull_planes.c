/* Reads a list of planes, and finds the corners of the hull behind them. */
#include "binding/hull_planes.h"

#include "base/ranges.h"
#include "binding/values/errors.h"
#include "geometry/polyhedron.h"

#define POLYHEDRON_TYPE "surefoot.Polyhedron"

enum { NUMBERS_PER_PLANE = 4 };

static int l_free_polyhedron(lua_State *L) {
  sf_polyhedron_free(luaL_checkudata(L, 1, POLYHEDRON_TYPE));
  return 0;
}

/* It lives in a userdata, so that the garbage collector frees its arrays after an error. */
static sf_polyhedron *push_polyhedron(lua_State *L) {
  sf_polyhedron *solid = lua_newuserdata(L, sizeof *solid);
  *solid = (sf_polyhedron){.planes.count = 0};
  luaL_newmetatable(L, POLYHEDRON_TYPE);
  lua_pushcfunction(L, l_free_polyhedron);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  return solid;
}

/* Reads the four numbers that follow the index `before` in a list. `number` is the plane's, for errors. */
static sf_half_space read_plane(lua_State *L, int list, int before, int number) {
  double c[NUMBERS_PER_PLANE];
  for (int i = 0; i < NUMBERS_PER_PLANE; i++) {
    lua_rawgeti(L, list, before + i + 1);
    c[i] = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !(fabs(c[i]) <= SF_MAX_PLANE_NUMBER)) {
      sf_fail(L, "planes: plane %d must be nx, ny, nz, d, each a number from %g to %g", number,
              -SF_MAX_PLANE_NUMBER, SF_MAX_PLANE_NUMBER);
    }
  }
  lua_pop(L, NUMBERS_PER_PLANE);
  sf_half_space plane = {{c[0], c[1], c[2]}, c[3]};
  if (vec_largest(plane.normal) < 1 / SF_MAX_PLANE_NUMBER) {
    sf_fail(L, "planes: the normal of plane %d must not be zero", number);
  }
  return plane;
}

static sf_half_space read_listed_plane(lua_State *L, int list, int number) {
  lua_rawgeti(L, list, number);
  int inner = lua_gettop(L);
  if (!lua_istable(L, inner) || lua_rawlen(L, inner) != NUMBERS_PER_PLANE) {
    sf_fail(L, "planes[%d] must be a list of four numbers {nx, ny, nz, d}", number);
  }
  sf_half_space plane = read_plane(L, inner, 0, number);
  lua_pop(L, 1);
  return plane;
}

static void read_planes(lua_State *L, int list, sf_polyhedron *solid) {
  if (!lua_istable(L, list)) {
    sf_fail_value(L, list, "planes", "a list");
  }
  size_t length = lua_rawlen(L, list);
  lua_rawgeti(L, list, 1);
  bool is_flat = lua_type(L, -1) == LUA_TNUMBER;
  lua_pop(L, 1);
  size_t count = is_flat ? length / NUMBERS_PER_PLANE : length;
  if (count > SF_MAX_HULL_PLANES) {
    sf_fail(L, "planes is too long: it may hold %d planes", SF_MAX_HULL_PLANES);
  }
  if (is_flat && length % NUMBERS_PER_PLANE != 0) {
    sf_fail(L, "planes must hold four numbers a plane, got %d numbers", (int)length);
  }
  if (!sf_array_reserve(&solid->planes, (int)count)) {
    sf_fail_memory(L);
  }
  solid->planes.count = (int)count;
  for (int i = 0; i < solid->planes.count; i++) {
    solid->planes.items[i] =
        is_flat ? read_plane(L, list, NUMBERS_PER_PLANE * i, i + 1) : read_listed_plane(L, list, i + 1);
  }
}

static sf_polyhedron_outcome build(lua_State *L, int list, sf_polyhedron *solid) {
  read_planes(L, list, solid);
  sf_polyhedron_outcome outcome = sf_polyhedron_build(solid);
  if (outcome == SF_POLYHEDRON_NO_MEMORY) {
    sf_fail_memory(L);
  }
  return outcome;
}

static void check_is_solid(lua_State *L, sf_polyhedron_outcome outcome) {
  if (outcome == SF_POLYHEDRON_UNBOUNDED) {
    sf_fail(L,
            "planes must enclose a solid, but it is unbounded: it is open on one side, or reaches beyond %g",
            SF_MAX_LENGTH);
  } else if (outcome == SF_POLYHEDRON_EMPTY) {
    sf_fail(L,
            "planes must enclose a solid, but it is empty: no point is behind them all. Normals point out");
  } else if (outcome == SF_POLYHEDRON_FLAT) {
    sf_fail(L, "planes must enclose a solid, but it is flat: it has no volume");
  }
}

void sf_read_hull_planes(lua_State *L, vec3 scale, sf_part *part) {
  int list = lua_gettop(L);
  sf_polyhedron *solid = push_polyhedron(L);
  check_is_solid(L, build(L, list, solid));
  part->points = malloc((size_t)solid->corners.count * sizeof(vec3));
  if (part->points == NULL) {
    sf_fail_memory(L);
  }
  part->point_count = solid->corners.count;
  for (int i = 0; i < part->point_count; i++) {
    vec3 p = solid->corners.items[i];
    part->points[i] = (vec3){p.x * scale.x, p.y * scale.y, p.z * scale.z};
  }
  sf_polyhedron_free(solid);
  lua_pop(L, 1);
}

/* ---- core.hullPoints ---- */

static void push_corners(lua_State *L, const sf_polyhedron *solid) {
  lua_createtable(L, 3 * solid->corners.count, 0);
  for (int i = 0; i < solid->corners.count; i++) {
    vec3 p = solid->corners.items[i];
    const double components[3] = {p.x, p.y, p.z};
    for (int axis = 0; axis < 3; axis++) {
      lua_pushnumber(L, components[axis]);
      lua_rawseti(L, -2, 3 * i + axis + 1);
    }
  }
}

/* Pushes the indices of the triangles' corners, and then the plane of each triangle. A face is a fan. */
static void push_triangles(lua_State *L, const sf_polyhedron *solid) {
  int expected = 2 * solid->corners.count, count = 0;
  lua_createtable(L, 3 * expected, 0);
  lua_createtable(L, expected, 0);
  for (int f = 0; f < solid->faces.count; f++) {
    sf_polyhedron_face face = solid->faces.items[f];
    const sf_face_corner *corners = &solid->face_corners.items[face.first];
    for (int last = 2; last < face.count; last++, count++) {
      const int fan[3] = {0, last - 1, last};
      for (int i = 0; i < 3; i++) {
        lua_pushinteger(L, corners[fan[i]].index + 1);
        lua_rawseti(L, -3, 3 * count + i + 1);
      }
      lua_pushinteger(L, face.plane + 1);
      lua_rawseti(L, -2, count + 1);
    }
  }
}

static int l_hull_points(lua_State *L) {
  static const char *const CAUSES[] = {[SF_POLYHEDRON_UNBOUNDED] = "unbounded",
                                       [SF_POLYHEDRON_EMPTY] = "empty",
                                       [SF_POLYHEDRON_FLAT] = "flat"};
  lua_settop(L, 2);
  sf_polyhedron *solid = push_polyhedron(L);
  int top = lua_gettop(L);
  sf_polyhedron_outcome outcome = build(L, 1, solid);
  if (outcome != SF_POLYHEDRON_SOLID) {
    lua_pushnil(L);
    lua_pushstring(L, CAUSES[outcome]);
  } else {
    push_corners(L, solid);
    if (lua_toboolean(L, 2)) {
      push_triangles(L, solid);
    }
  }
  sf_polyhedron_free(solid);
  return lua_gettop(L) - top;
}

void sf_open_hull_functions(lua_State *L) {
  lua_pushcfunction(L, l_hull_points);
  lua_setfield(L, -2, "hullPoints");
}
