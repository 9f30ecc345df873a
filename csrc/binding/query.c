/* Raycasts, sweeps and overlap tests. The world has them as methods. A character has its own queries
 * for its policies, which pass through the character itself. */
#include "binding/query.h"

#include "binding/callbacks/events.h"
#include "binding/handles/contact.h"
#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/materials.h"
#include "binding/query_shape.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "controller/controller.h"
#include "controller/move/handhold.h"
#include "controller/move/ledge_guard.h"
#include "controller/queries.h"
#include "world/query.h"

static uint32_t optional_mask(lua_State *L, int index, uint32_t otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : sf_check_bits(L, index, "mask");
}

/* Reads the optional mask at `index`, and after it the optional object to ignore. */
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

/* Reads the optional mask at `index`. Without one, the query sees what the controller would meet. */
static sf_query character_query(lua_State *L, int index) {
  sf_controller *c = sf_check_controller(L);
  sf_query query = {.world = c->object.world,
                    .groups = SF_SOLID_GROUPS,
                    .mask = optional_mask(L, index, c->object.state.mask),
                    .ignore = &c->object};
  if (lua_isnoneornil(L, index)) {
    sf_see_what_body_meets(&query, c);
  }
  return query;
}

/* A NULL shape is a ray. */
static bool cast(const sf_query *query, const sf_convex *shape, vec3 from, vec3 delta, sf_hit *hit) {
  return shape != NULL ? sf_sweep(query, shape, from, delta, hit) : sf_raycast(query, from, delta, hit);
}

/* Pushes the fraction, the point and the normal. */
static int push_impact(lua_State *L, const sf_hit *hit) {
  lua_pushnumber(L, hit->fraction);
  return 1 + sf_push_xyz(L, hit->at.point) + sf_push_xyz(L, hit->at.normal);
}

/* The path's six numbers begin at `index`. */
static int cast_in_world(lua_State *L, const sf_convex *shape, int index) {
  sf_query query = world_query(L, index + 6);
  vec3 from = sf_check_xyz(L, index, ""), delta = sf_check_xyz(L, index + 3, "d");
  sf_hit hit;
  if (!cast(&query, shape, from, delta, &hit)) {
    return sf_push_nil(L);
  }
  sf_push_object(L, sf_hit_object(&hit));
  int count = push_impact(L, &hit);
  sf_push_triangle(L, sf_reported_triangle(hit.piece));
  return count + 2;
}

/* A policy may be a mod, so it gets the material's name and never the object. */
static int push_hit_for_policy(lua_State *L, const sf_hit *hit) {
  int count = push_impact(L, hit);
  sf_push_material(L, sf_hit_object(hit), sf_reported_triangle(hit->piece));
  return count + 1;
}

/* The path's six numbers begin at `index`. If `is_own_body`, they start from a foot position. */
static int cast_for_controller(lua_State *L, const sf_convex *shape, bool is_own_body, int index) {
  const sf_controller *c = sf_check_controller(L);
  vec3 from = sf_check_point_near(L, index, c->object.state.pose.position);
  vec3 delta = sf_check_xyz(L, index + 3, "d");
  sf_query query = character_query(L, index + 6);
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_query(L, world);
  sf_hit hit;
  bool has_hit =
      is_own_body ? sf_controller_sweep(c, query, from, delta, &hit) : cast(&query, shape, from, delta, &hit);
  ((sf_handle *)c->object.handle)->last_hit = sf_ref_to(has_hit ? sf_hit_object(&hit) : NULL);
  sf_finish_query(L, world, first_event);
  return has_hit ? push_hit_for_policy(L, &hit) : sf_push_nil(L);
}

static int l_raycast(lua_State *L) {
  return cast_in_world(L, NULL, 2);
}

static int l_sweep(lua_State *L) {
  sf_check_world(L);
  return cast_in_world(L, sf_check_query_shape(L, 2), 3);
}

static int l_character_raycast(lua_State *L) {
  return cast_for_controller(L, NULL, false, 2);
}

/* With no shape, it sweeps the controller's own body from a foot position. */
static int l_character_sweep(lua_State *L) {
  return lua_type(L, 2) == LUA_TNUMBER ? cast_for_controller(L, NULL, true, 2)
                                       : cast_for_controller(L, sf_check_query_shape(L, 2), false, 3);
}

/* Returns "clear", "ledge" or "air", then the displacement that is allowed and the direction in which it
 * ends. */
static int l_stop_at_ledge(lua_State *L) {
  static const char *const RESULTS[] = {"clear", "ledge", "air"};
  sf_controller *c = sf_check_controller(L);
  vec3 displacement = sf_check_xyz(L, 2, "d");
  sf_ledge_limits limits = {.drop = sf_check_range(L, 5, "drop", 0, SF_MAX_LENGTH)};
  limits.overhang = lua_isnoneornil(L, 6) ? 0 : sf_check_range(L, 6, "overhang", 0, SF_MAX_LENGTH);
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  sf_guarded_move move = sf_stop_at_ledge(c, displacement, limits, &world->scene.scratch.touches);
  sf_finish_call(L, world, first_event);
  lua_pushstring(L, RESULTS[move.result]);
  return 1 + sf_push_xyz(L, move.displacement) + sf_push_xyz(L, move.direction);
}

/* Returns the edge, the wall's normal and the standoff, or nil. */
static int l_find_ledge(lua_State *L) {
  enum { ARG_FOOT = 2, ARG_REACH = ARG_FOOT + 3, ARG_LOW = ARG_REACH + 3, ARG_HIGH, ARG_MASK };
  sf_controller *c = sf_check_controller(L);
  sf_handhold_search search = {.foot = sf_check_point_near(L, ARG_FOOT, c->object.state.pose.position)};
  search.reach = sf_check_xyz(L, ARG_REACH, "d");
  search.low = sf_check_range(L, ARG_LOW, "low", -SF_MAX_LENGTH, SF_MAX_LENGTH);
  search.high = sf_check_range(L, ARG_HIGH, "high", search.low, SF_MAX_LENGTH);
  sf_query query = character_query(L, ARG_MASK);
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_query(L, world);
  sf_handhold found;
  bool has_found = sf_find_handhold(c, &query, &search, &found);
  ((sf_handle *)c->object.handle)->last_hit = sf_ref_to(has_found ? found.object : NULL);
  sf_finish_query(L, world, first_event);
  if (!has_found) {
    return sf_push_nil(L);
  }
  int count = sf_push_xyz(L, found.edge);
  count += sf_push_xyz(L, found.normal);
  lua_pushnumber(L, found.standoff);
  return count + 1;
}

/* Clears a list from `index` up to the first nil. Its length is no guide, if the table has holes. */
static void clear_from(lua_State *L, int list, int index) {
  for (lua_rawgeti(L, list, index); !lua_isnil(L, -1); lua_rawgeti(L, list, ++index)) {
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, list, index);
  }
  lua_pop(L, 1);
}

static int l_overlap(lua_State *L) {
  enum { ARG_MASK = 6, ARG_LIST };
  sf_check_world(L);
  const sf_convex *shape = sf_check_query_shape(L, 2);
  vec3 centre = sf_check_xyz(L, 3, "");
  uint32_t mask = optional_mask(L, ARG_MASK, UINT32_MAX);
  lua_settop(L, ARG_LIST);
  if (lua_isnil(L, ARG_LIST)) {
    lua_newtable(L);
    lua_replace(L, ARG_LIST);
  } else if (!lua_istable(L, ARG_LIST)) {
    sf_fail_value(L, ARG_LIST, "list", "a table");
  }
  sf_world_handle *world = sf_check_world(L);
  sf_query query = {
      .world = &world->scene.world, .groups = SF_SOLID_GROUPS | SF_BIT(SF_GROUP_SENSORS), .mask = mask};
  sf_ref_list *found = &world->overlap_scratch;
  if (!sf_find_overlapping_objects(&query, shape, centre, found)) {
    sf_fail_memory(L);
  }
  clear_from(L, ARG_LIST, found->count + 1);
  for (int i = 0; i < found->count; i++) {
    sf_push_object(L, sf_world_find(query.world, found->items[i]));
    lua_rawseti(L, ARG_LIST, i + 1);
  }
  return 1;
}

void sf_open_query_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"raycast", l_raycast}, {"sweep", l_sweep}, {"overlap", l_overlap}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}

void sf_open_query_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"characterRaycast", l_character_raycast},
                                       {"characterSweep", l_character_sweep},
                                       {"stopAtLedge", l_stop_at_ledge},
                                       {"findLedge", l_find_ledge},
                                       {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
