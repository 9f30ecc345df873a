/* Reads a collider's shape: the primitives and compounds here, and the rest through mesh_shapes.c. */
#include "binding/shapes.h"

#include "base/ranges.h"
#include "binding/materials.h"
#include "binding/mesh_shapes.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/keys.h"
#include "binding/values/lookup.h"
#include "binding/values/vectors.h"

#define PART_LIST_TYPE "surefoot.PartList"

enum { STACK_PER_COMPOUND = 24 };

static const char *const SHAPE_NAMES[] = {"box",  "sphere",      "capsule",  "cylinder", "hull",
                                          "mesh", "heightfield", "compound", NULL};
static const char *const *const SHAPE_KEYS[] = {
    (const char *const[]){"size", NULL},
    (const char *const[]){"radius", NULL},
    (const char *const[]){"radius", "height", NULL},
    (const char *const[]){"radius", "height", NULL},
    (const char *const[]){"points", "planes", NULL},
    (const char *const[]){"vertices", "indices", "materials", NULL},
    (const char *const[]){"heights", "columns", "rows", "cellSize", "materials", NULL},
    (const char *const[]){"parts", NULL},
};

/* Where a shape lies in the collider, and what it takes from the compounds around it. */
typedef struct placement {
  sf_pose pose;
  double scale;
  int depth;
  int material; /* the stack index of its name */
} placement;

static int l_free_parts(lua_State *L) {
  sf_part_list *list = luaL_checkudata(L, 1, PART_LIST_TYPE);
  for (int i = 0; i < list->parts.count; i++) {
    sf_part_free(&list->parts.items[i]);
  }
  free(list->parts.items);
  *list = (sf_part_list){.sample_count = 0};
  return 0;
}

static double read_size(lua_State *L, int table, const char *key, double least) {
  sf_push_required_key(L, table, key);
  double size = sf_check_range(L, -1, key, least, SF_MAX_LENGTH);
  lua_pop(L, 1);
  return size;
}

/* Only shapes that are given as points can be stretched or mirrored. */
static vec3 read_scale_per_axis(lua_State *L, int table, double outer_scale) {
  vec3 scale = {1, 1, 1};
  if (sf_push_key(L, table, "scale")) {
    double all = lua_type(L, -1) == LUA_TNUMBER ? sf_check_length(L, -1, "scale") : 0;
    scale = lua_type(L, -1) == LUA_TNUMBER ? (vec3){all, all, all} : sf_check_vector(L, -1, "scale");
    lua_pop(L, 1);
  }
  if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
    sf_fail(L, "scale must not be zero");
  }
  return vec_scale(scale, outer_scale);
}

static double read_uniform_scale(lua_State *L, int table, double outer_scale) {
  return outer_scale * sf_key_range(L, table, "scale", SF_MIN_SIZE, SF_MAX_LENGTH, 1);
}

static sf_convex read_box(lua_State *L, int table) {
  sf_push_required_key(L, table, "size");
  vec3 size = sf_check_vector(L, -1, "size");
  lua_pop(L, 1);
  if (sf_min(size.x, sf_min(size.y, size.z)) < SF_MIN_SIZE) {
    sf_fail(L, "size must be at least %g each way, got {%g, %g, %g}", SF_MIN_SIZE, size.x, size.y, size.z);
  }
  return (sf_convex){.kind = BC_BOX, .half = vec_scale(size, 0.5)};
}

static sf_convex read_primitive(lua_State *L, int table, sf_collider_shape shape) {
  if (shape == SF_COLLIDER_BOX) {
    return read_box(L, table);
  }
  double radius = read_size(L, table, "radius", SF_MIN_SIZE);
  if (shape == SF_COLLIDER_CYLINDER) {
    return (sf_convex){.kind = BC_CYLINDER,
                       .half = {radius, read_size(L, table, "height", SF_MIN_SIZE) / 2, radius}};
  }
  double height = shape == SF_COLLIDER_CAPSULE ? read_size(L, table, "height", 2 * radius) : 0;
  return sf_convex_capsule(radius, height, (vec3){0, 1, 0});
}

static void read_shape(lua_State *L, int table, sf_collider_shape shape, double outer_scale, sf_part *part) {
  if (shape == SF_COLLIDER_HULL) {
    sf_read_hull(L, table, read_scale_per_axis(L, table, outer_scale), part);
  } else if (shape == SF_COLLIDER_MESH) {
    sf_read_mesh(L, table, read_scale_per_axis(L, table, outer_scale), part);
  } else if (shape == SF_COLLIDER_HEIGHTFIELD) {
    sf_read_heightfield(L, table, read_uniform_scale(L, table, outer_scale), part);
  } else {
    double scale = read_uniform_scale(L, table, outer_scale);
    part->convex = read_primitive(L, table, shape);
    part->convex.half = vec_scale(part->convex.half, scale);
    part->convex.radius *= scale;
  }
}

static void add_part(lua_State *L, int table, sf_collider_shape shape, placement at, sf_part_list *list) {
  if (list->parts.count == SF_MAX_PARTS || list->sample_count > SF_MAX_SAMPLES) {
    sf_fail(L, "parts: a compound holds at most %d parts, with %d points, triangles and heights",
            SF_MAX_PARTS, SF_MAX_SAMPLES);
  }
  sf_part *part = sf_array_push(&list->parts);
  if (part == NULL) {
    sf_fail_memory(L);
  }
  *part = (sf_part){.local = at.pose};
  if (list->parts.count > 1) {
    part->first_number = sf_count_numbered_pieces(list->parts.items, list->parts.count - 1);
  }
  read_shape(L, table, shape, at.scale, part);
  list->sample_count += part->point_count + part->triangle_count + part->columns * part->rows;
  if (!sf_part_finish(part)) {
    sf_fail_memory(L);
  }
  double reach = sf_max(vec_largest(part->local_bounds.min), vec_largest(part->local_bounds.max));
  if (!(sf_max(reach, vec_largest(part->local.position)) <= SF_MAX_LENGTH)) {
    sf_fail(L, "with its scale, the %s reaches beyond %g", SHAPE_NAMES[shape], SF_MAX_LENGTH);
  }
  if (at.depth > 0) {
    sf_copy_part_materials(L, table, &(sf_material_target){list->material_runs, part, at.material});
  }
}

static void check_keys(lua_State *L, int table, sf_collider_shape shape, const char *const more_keys[]) {
  const char *what = lua_pushfstring(L, "a %s", SHAPE_NAMES[shape]);
  sf_check_table(L, table, what, SHAPE_KEYS[shape], more_keys);
  lua_pop(L, 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): compounds nest, to a checked depth */
static void add_parts(lua_State *L, int table, sf_collider_shape shape, placement at, sf_part_list *list) {
  static const char *const PART_KEYS[] = {"shape", "position", "rotation", "scale", "material", NULL};
  if (shape != SF_COLLIDER_COMPOUND) {
    add_part(L, table, shape, at, list);
    return;
  }
  if (at.depth == SF_MAX_COMPOUND_DEPTH) {
    sf_fail(L, "parts are nested more than %d deep", SF_MAX_COMPOUND_DEPTH);
  }
  luaL_checkstack(L, STACK_PER_COMPOUND, NULL);
  double scale = read_uniform_scale(L, table, at.scale);
  sf_push_required_key(L, table, "parts");
  if (!lua_istable(L, -1) || lua_rawlen(L, -1) == 0) {
    sf_fail_value(L, -1, "parts", "a list of at least one part");
  }
  for (int i = 1; (size_t)i <= lua_rawlen(L, -1); i++) {
    lua_rawgeti(L, -1, i);
    int inner = lua_gettop(L);
    if (!lua_istable(L, inner)) {
      sf_fail_value(L, inner, lua_pushfstring(L, "parts[%d]", i), "a table");
    }
    sf_get_key(L, inner, "shape");
    sf_collider_shape inner_shape = (sf_collider_shape)sf_check_choice(L, -1, "a part's shape", SHAPE_NAMES);
    check_keys(L, inner, inner_shape, PART_KEYS);
    sf_pose pose = {vec_scale(sf_key_vector(L, inner, "position", VEC_ZERO), scale),
                    sf_key_rotation(L, inner, "rotation")};
    int material = sf_push_material_key(L, inner, at.material);
    add_parts(L, inner, inner_shape,
              (placement){pose_combine(&at.pose, &pose), scale, at.depth + 1, material}, list);
    lua_settop(L, inner - 1);
  }
  lua_pop(L, 1);
}

sf_part_list *sf_push_parts(lua_State *L, int table, sf_collider_shape shape, const char *const more_keys[]) {
  check_keys(L, table, shape, more_keys);
  sf_part_list *list = lua_newuserdata(L, sizeof *list);
  *list = (sf_part_list){.sample_count = 0};
  luaL_newmetatable(L, PART_LIST_TYPE);
  lua_pushcfunction(L, l_free_parts);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  /* The collider keeps this array, and most have one part, so it starts with room for only one. */
  list->parts.items = malloc(sizeof(sf_part));
  list->parts.capacity = list->parts.items != NULL;
  if (shape == SF_COLLIDER_COMPOUND) {
    lua_newtable(L);
    list->material_runs = lua_gettop(L);
  }
  add_parts(L, table, shape, (placement){{VEC_ZERO, QUAT_IDENTITY}, 1, 0, SF_NO_MATERIAL}, list);
  bool has_part_materials = shape == SF_COLLIDER_COMPOUND && lua_rawlen(L, list->material_runs) > 0;
  for (int i = 0; i < list->parts.count; i++) {
    list->parts.items[i].is_numbered = has_part_materials;
  }
  return list;
}
