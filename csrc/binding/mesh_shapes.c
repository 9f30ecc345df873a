/* Reads the lists of numbers that describe hulls, meshes and heightfields. */
#include "binding/mesh_shapes.h"

#include "base/ranges.h"
#include "binding/hull_planes.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/keys.h"
#include "binding/values/lookup.h"
#include "binding/values/vectors.h"

#include <stdlib.h>

/* Pushes the list under a key, and returns its length. */
static int push_list(lua_State *L, int table, const char *key, int most) {
  sf_push_required_key(L, table, key);
  if (!lua_istable(L, -1) || lua_rawlen(L, -1) == 0) {
    sf_fail_value(L, -1, key, "a list that is not empty");
  }
  if (lua_rawlen(L, -1) > (size_t)most) {
    sf_fail(L, "%s is too long: it may hold %d values", key, most);
  }
  return (int)lua_rawlen(L, -1);
}

static void *allocate(lua_State *L, int count, size_t size) {
  void *block = malloc((size_t)count * size);
  if (block == NULL) {
    sf_fail_memory(L);
  }
  return block;
}

/* Reads from the list on top of the stack. Lists are long, so the item's name is built only for an error. */
static double read_number(lua_State *L, const char *key, int index, double low, double high) {
  lua_rawgeti(L, -1, index);
  double value = lua_tonumber(L, -1);
  if (lua_type(L, -1) != LUA_TNUMBER || !(value >= low && value <= high)) {
    int bad = lua_gettop(L);
    sf_fail_range(L, bad, lua_pushfstring(L, "%s[%d]", key, index), low, high);
  }
  lua_pop(L, 1);
  return value;
}

/* A flat list is {x, y, z, x, y, z, ...}. Any other is a list of vectors. `index` counts points from 0. */
static vec3 read_point(lua_State *L, const char *key, int index, bool is_flat) {
  double c[3];
  if (is_flat) {
    for (int axis = 0; axis < 3; axis++) {
      c[axis] = read_number(L, key, 3 * index + axis + 1, -SF_MAX_LENGTH, SF_MAX_LENGTH);
    }
  } else {
    lua_rawgeti(L, -1, index + 1);
    if (!sf_read_components(L, -1, 3, c)) {
      sf_fail(L, "%s[%d] must be a vector {x, y, z}, each a number from %g to %g", key, index + 1,
              -SF_MAX_LENGTH, SF_MAX_LENGTH);
    }
    lua_pop(L, 1);
  }
  return (vec3){c[0], c[1], c[2]};
}

static void read_points(lua_State *L, int table, const char *key, int most, vec3 scale, sf_part *part) {
  int length = push_list(L, table, key, 3 * most);
  lua_rawgeti(L, -1, 1);
  bool is_flat = lua_type(L, -1) == LUA_TNUMBER;
  lua_pop(L, 1);
  if (is_flat && length % 3 != 0) {
    sf_fail(L, "%s must hold three numbers a point, got %d numbers", key, length);
  }
  int count = is_flat ? length / 3 : length;
  if (count > most) {
    sf_fail(L, "%s is too long: it may hold %d points", key, most);
  }
  part->points = allocate(L, count, sizeof(vec3));
  part->point_count = count;
  for (int i = 0; i < count; i++) {
    vec3 p = read_point(L, key, i, is_flat);
    part->points[i] = (vec3){p.x * scale.x, p.y * scale.y, p.z * scale.z};
  }
  lua_pop(L, 1);
}

void sf_read_hull(lua_State *L, int table, vec3 scale, sf_part *part) {
  part->convex.kind = BC_HULL;
  if (!sf_push_key(L, table, "planes")) {
    read_points(L, table, "points", SF_MAX_HULL_POINTS, scale, part);
    return;
  }
  if (sf_push_key(L, table, "points")) {
    sf_fail(L, "a hull takes either points or planes, and not both");
  }
  sf_read_hull_planes(L, scale, part);
  lua_pop(L, 1);
}

static void allocate_triangles(lua_State *L, const char *key, int corner_count, sf_part *part) {
  if (corner_count % 3 != 0) {
    sf_fail(L, "%s must hold three corners a triangle, got %d", key, corner_count);
  }
  part->indices = allocate(L, corner_count, sizeof(uint32_t));
  part->triangle_count = corner_count / 3;
}

static void read_indices(lua_State *L, int table, sf_part *part) {
  int count = push_list(L, table, "indices", 3 * SF_MAX_TRIANGLES);
  allocate_triangles(L, "indices", count, part);
  for (int i = 0; i < count; i++) {
    double index = read_number(L, "indices", i + 1, 1, part->point_count);
    if (index != floor(index)) {
      sf_fail(L, "indices[%d] must be a whole number, got %g", i + 1, index);
    }
    part->indices[i] = (uint32_t)index - 1;
  }
  lua_pop(L, 1);
}

void sf_read_mesh(lua_State *L, int table, vec3 scale, sf_part *part) {
  part->kind = SF_PART_MESH;
  read_points(L, table, "vertices", 3 * SF_MAX_TRIANGLES, scale, part);
  if (sf_push_key(L, table, "indices")) {
    lua_pop(L, 1);
    read_indices(L, table, part);
    return;
  }
  allocate_triangles(L, "vertices", part->point_count, part);
  for (int i = 0; i < part->point_count; i++) {
    part->indices[i] = (uint32_t)i;
  }
}

static int read_sample_count(lua_State *L, int table, const char *key) {
  sf_push_required_key(L, table, key);
  int count = sf_check_integer(L, -1, key, 2, SF_MAX_HEIGHTS);
  lua_pop(L, 1);
  return count;
}

void sf_read_heightfield(lua_State *L, int table, double scale, sf_part *part) {
  part->kind = SF_PART_HEIGHTFIELD;
  int columns = read_sample_count(L, table, "columns"), rows = read_sample_count(L, table, "rows");
  if ((double)columns * rows > SF_MAX_HEIGHTS) {
    sf_fail(L, "columns times rows may be at most %d, got %d by %d", SF_MAX_HEIGHTS, columns, rows);
  }
  part->cell_size = scale * sf_key_range(L, table, "cellSize", SF_MIN_SIZE, SF_MAX_LENGTH, 1);
  int count = push_list(L, table, "heights", SF_MAX_HEIGHTS);
  if (count != columns * rows) {
    sf_fail(L, "heights must hold columns times rows = %d numbers, got %d", columns * rows, count);
  }
  part->heights = allocate(L, count, sizeof(double));
  for (int i = 0; i < count; i++) {
    part->heights[i] = scale * read_number(L, "heights", i + 1, -SF_MAX_LENGTH, SF_MAX_LENGTH);
  }
  part->columns = columns;
  part->rows = rows;
  lua_pop(L, 1);
}
