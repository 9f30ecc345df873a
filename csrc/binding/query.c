/* Rays, sweeps and overlaps, and the shapes that they take. */
#include "binding/types.h"

#define SHAPE_TYPE "surefoot.Shape"

static const char shape_tag = 's';
static const vec3 UP = {0, 1, 0};

typedef struct shape_handle {
  const char *tag;
  sf_convex convex;
} shape_handle;

static int push_shape(lua_State *L, sf_convex convex) {
  shape_handle *shape = lua_newuserdata(L, sizeof *shape);
  *shape = (shape_handle){&shape_tag, convex};
  luaL_getmetatable(L, SHAPE_TYPE);
  lua_setmetatable(L, -2);
  return 1;
}

static const sf_convex *check_shape(lua_State *L, int index) {
  const shape_handle *shape = sf_test_userdata(L, index, sizeof *shape);
  if (shape == NULL || shape->tag != &shape_tag) {
    sf_fail_value(L, index, "shape", "a shape from newSphere, newCapsule or newBox");
  }
  return &shape->convex;
}

static double check_size(lua_State *L, int index, const char *name) {
  return sf_check_range(L, index, name, SF_MIN_SIZE, SF_MAX_LENGTH);
}

static int l_new_sphere(lua_State *L) {
  return push_shape(L, sf_convex_capsule(check_size(L, 1, "radius"), 0, UP));
}

static int l_new_capsule(lua_State *L) {
  double radius = check_size(L, 1, "radius");
  return push_shape(L,
                    sf_convex_capsule(radius, sf_check_range(L, 2, "height", 2 * radius, SF_MAX_LENGTH), UP));
}

static int l_new_box(lua_State *L) {
  double x = check_size(L, 1, "x"), y = check_size(L, 2, "y"), z = check_size(L, 3, "z");
  return push_shape(L, sf_convex_box((vec3){x / 2, y / 2, z / 2}, 0, UP));
}

static uint32_t optional_mask(lua_State *L, int index, uint32_t otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : sf_check_bits(L, index, "mask");
}

/* Reads the optional mask and object to ignore. */
static sf_query world_query(lua_State *L, int index) {
  sf_query query = {.world = &sf_check_world(L)->scene.world, .groups = SF_SOLID_GROUPS};
  query.mask = optional_mask(L, index, UINT32_MAX);
  if (!lua_isnoneornil(L, index + 1)) {
    const sf_handle *ignore = sf_test_handle(L, index + 1);
    if (ignore == NULL) {
      sf_fail_value(L, index + 1, "ignore", "a collider or a controller");
    }
    query.ignore = ignore->object;
  }
  return query;
}

static sf_query own_query(lua_State *L, int index) {
  const sf_object *self = &sf_check_controller(L)->object;
  return (sf_query){.world = self->world,
                    .groups = SF_SOLID_GROUPS,
                    .mask = optional_mask(L, index, self->state.mask),
                    .ignore = self};
}

/* A NULL shape is a ray. The path's six numbers begin at `index`. */
static bool cast(lua_State *L, const sf_query *query, const sf_convex *shape, int index, sf_hit *hit) {
  vec3 from = sf_check_xyz(L, index, ""), delta = sf_check_xyz(L, index + 3, "d");
  return shape != NULL ? sf_sweep(query, shape, from, delta, hit) : sf_raycast(query, from, delta, hit);
}

static int push_impact(lua_State *L, const sf_hit *hit) {
  lua_pushnumber(L, hit->fraction);
  return 1 + sf_push_xyz(L, hit->at.point) + sf_push_xyz(L, hit->at.normal);
}

static int cast_in_world(lua_State *L, const sf_convex *shape, int index) {
  sf_query query = world_query(L, index + 6);
  sf_hit hit;
  if (!cast(L, &query, shape, index, &hit)) {
    return sf_push_nil(L);
  }
  sf_push_object(L, sf_hit_object(&hit));
  int count = push_impact(L, &hit);
  sf_push_triangle(L, hit.piece.triangle);
  return count + 2;
}

/* For policies, which get plain values and never an object. */
static int push_plain_hit(lua_State *L, const sf_hit *hit) {
  int count = push_impact(L, hit);
  sf_push_material(L, sf_hit_object(hit), hit->piece.triangle);
  return count + 1;
}

static int cast_for_controller(lua_State *L, const sf_convex *shape, int index) {
  sf_query query = own_query(L, index + 6);
  sf_hit hit;
  return cast(L, &query, shape, index, &hit) ? push_plain_hit(L, &hit) : sf_push_nil(L);
}

static int l_raycast(lua_State *L) {
  return cast_in_world(L, NULL, 2);
}

static int l_sweep(lua_State *L) {
  sf_check_world(L);
  return cast_in_world(L, check_shape(L, 2), 3);
}

static int l_own_raycast(lua_State *L) {
  return cast_for_controller(L, NULL, 2);
}

/* With no shape, it sweeps the controller's own body from a foot position. */
static int l_own_sweep(lua_State *L) {
  if (lua_type(L, 2) != LUA_TNUMBER) {
    return cast_for_controller(L, check_shape(L, 2), 3);
  }
  const sf_controller *c = sf_check_controller(L);
  vec3 foot = sf_check_xyz(L, 2, ""), delta = sf_check_xyz(L, 5, "d");
  sf_query query = own_query(L, 8);
  query.self = &c->object;
  sf_hit hit;
  bool has_hit = sf_sweep(&query, &c->part.convex, vec_add(foot, c->to_centre), delta, &hit);
  return has_hit ? push_plain_hit(L, &hit) : sf_push_nil(L);
}

static void note_overlap(void *context, const sf_hit *touch) {
  sf_world_handle *world = context;
  sf_ref_list *found = &world->overlaps;
  bool is_repeat = found->count > 0 && found->items[found->count - 1].id == sf_hit_object(touch)->id;
  world->has_all_overlaps &= is_repeat || sf_ref_list_append(found, sf_hit_object(touch));
}

/* Up to the first gap: the length of a table with gaps may be anything. */
static void clear_from(lua_State *L, int list, int index) {
  for (lua_rawgeti(L, list, index); !lua_isnil(L, -1); lua_rawgeti(L, list, ++index)) {
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, list, index);
  }
  lua_pop(L, 1);
}

static int l_overlap(lua_State *L) {
  enum { MASK = 6, LIST };
  sf_check_world(L);
  const sf_convex *shape = check_shape(L, 2);
  vec3 centre = sf_check_xyz(L, 3, "");
  uint32_t mask = optional_mask(L, MASK, UINT32_MAX);
  lua_settop(L, LIST);
  if (lua_isnil(L, LIST)) {
    lua_newtable(L);
    lua_replace(L, LIST);
  } else if (!lua_istable(L, LIST)) {
    sf_fail_value(L, LIST, "list", "a table");
  }
  sf_world_handle *world = sf_check_world(L);
  sf_query query = {
      .world = &world->scene.world, .groups = SF_SOLID_GROUPS | SF_BIT(SF_GROUP_SENSORS), .mask = mask};
  world->overlaps.count = 0;
  world->has_all_overlaps = true;
  sf_visit_touching(&query, shape, centre, -sf_refine_tolerance(shape, centre), note_overlap, world);
  if (!world->has_all_overlaps) {
    sf_fail_memory(L);
  }
  sf_ref_list_sort(&world->overlaps);
  clear_from(L, LIST, world->overlaps.count + 1);
  for (int i = 0; i < world->overlaps.count; i++) {
    sf_push_object(L, sf_world_find(query.world, world->overlaps.items[i]));
    lua_rawseti(L, LIST, i + 1);
  }
  return 1;
}

void sf_open_query_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"raycast", l_raycast}, {"sweep", l_sweep}, {"overlap", l_overlap}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}

void sf_open_query_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newSphere", l_new_sphere}, {"newCapsule", l_new_capsule},
                                       {"newBox", l_new_box},       {"ownRaycast", l_own_raycast},
                                       {"ownSweep", l_own_sweep},   {NULL, NULL}};
  sf_open_type(L, SHAPE_TYPE);
  lua_pop(L, 1);
  sf_set_functions(L, FUNCTIONS);
}
