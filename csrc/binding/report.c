/* The methods that read what happened to a controller. */
#include "binding/types.h"

static int l_get_center(lua_State *L) {
  return sf_push_xyz(L, sf_check_controller(L)->without_skin.origin);
}

static int l_is_grounded(lua_State *L) {
  lua_pushboolean(L, sf_is_grounded(sf_check_controller(L)));
  return 1;
}

static int l_get_ground(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  if (!sf_is_grounded(c)) {
    return sf_push_nil(L);
  }
  sf_push_object(L, sf_ground_object(c));
  sf_push_triangle(L, c->state.ground.triangle);
  return 2;
}

static int l_get_ground_normal(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return sf_is_grounded(c) ? sf_push_xyz(L, c->state.ground.normal) : sf_push_nil(L);
}

static int l_get_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return c->state.has_velocity ? sf_push_xyz(L, sf_world_velocity(c)) : sf_push_nil(L);
}

static int l_get_relative_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return c->state.has_velocity ? sf_push_xyz(L, c->state.velocity) : sf_push_nil(L);
}

static int l_get_ground_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return sf_push_xyz(L, sf_is_grounded(c) ? c->state.ground_velocity : VEC_ZERO);
}

static int l_get_ground_turn(lua_State *L) {
  lua_pushnumber(L, sf_check_controller(L)->state.ground_turn);
  return 1;
}

static vec3 check_displacement(lua_State *L, const sf_controller *c) {
  static const char *const PARTS[] = {"recovery", "carry", "active", NULL};
  const vec3 *parts = c->state.displacement;
  return lua_isnoneornil(L, 2)
             ? vec_add(vec_add(parts[SF_BY_RECOVERY], parts[SF_BY_CARRY]), parts[SF_BY_MOVE])
             : parts[sf_check_choice(L, 2, "part", PARTS)];
}

static int l_get_displacement(lua_State *L) {
  return sf_push_xyz(L, check_displacement(L, sf_check_controller(L)));
}

static int l_get_average_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  vec3 displacement = check_displacement(L, c);
  return c->state.tick_length > 0 ? sf_push_xyz(L, vec_scale(displacement, 1 / c->state.tick_length))
                                  : sf_push_nil(L);
}

static int l_get_step_offset(lua_State *L) {
  lua_pushnumber(L, sf_check_controller(L)->state.step_offset);
  return 1;
}

static int l_get_status(lua_State *L) {
  static const char *const NAMES[SF_STATUS_COUNT] = {"free", "crushed", "stuck"};
  lua_pushstring(L, NAMES[sf_check_controller(L)->state.status]);
  return 1;
}

static int l_get_contact_count(lua_State *L) {
  lua_pushinteger(L, sf_check_controller(L)->contacts.count);
  return 1;
}

static int l_get_contact(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  if (c->contacts.count == 0) {
    sf_fail(L, "the contact's index is out of range: there are no contacts");
  }
  int index = sf_check_integer(L, 2, "the contact's index", 1, c->contacts.count);
  return sf_push_contact(L, c->object.world, &c->contacts.items[index - 1]);
}

/* ---- The trace ---- */

static int l_set_tracing(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_check_unlocked(L, sf_world_of(&c->object));
  c->is_traced = sf_check_boolean(L, 2, "tracing");
  c->trace.count = 0;
  return 0;
}

static int l_is_tracing(lua_State *L) {
  lua_pushboolean(L, sf_check_controller(L)->is_traced);
  return 1;
}

static void set_number(lua_State *L, const char *key, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, key);
}

static void set_vector(lua_State *L, const char *key, vec3 v) {
  lua_createtable(L, 3, 0);
  for (int i = sf_push_xyz(L, v); i > 0; i--) {
    lua_rawseti(L, -1 - i, i);
  }
  lua_setfield(L, -2, key);
}

static void push_trace_entry(lua_State *L, sf_trace_entry entry) {
  static const char *const PHASES[] = {"push", "carry", "slide", "step", "snap"};
  static const char *const REFUSALS[] = {NULL,          "too high",   "no tread",
                                         "no headroom", "no landing", "not ground"};
  lua_newtable(L);
  lua_pushstring(L, PHASES[entry.phase]);
  lua_setfield(L, -2, "phase");
  lua_pushstring(L, REFUSALS[entry.refusal]);
  lua_setfield(L, -2, "refusal");
  set_vector(L, "from", entry.from);
  set_vector(L, "displacement", entry.delta);
  set_number(L, "fraction", entry.fraction);
  if (entry.object.id != 0) {
    set_vector(L, "point", entry.at.point);
    set_vector(L, "normal", entry.at.normal);
    set_number(L, "gap", entry.at.gap + sf_check_controller(L)->settings.skin);
    sf_push_object(L, sf_world_find(sf_check_controller(L)->object.world, entry.object));
    lua_setfield(L, -2, "object");
  }
}

static int l_get_trace(lua_State *L) {
  lua_settop(L, 1);
  lua_newtable(L);
  for (int i = 0; i < sf_check_controller(L)->trace.count; i++) {
    push_trace_entry(L, sf_check_controller(L)->trace.items[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void sf_open_report_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"getCenter", l_get_center},
                                     {"isGrounded", l_is_grounded},
                                     {"getGround", l_get_ground},
                                     {"getGroundNormal", l_get_ground_normal},
                                     {"getVelocity", l_get_velocity},
                                     {"getRelativeVelocity", l_get_relative_velocity},
                                     {"getGroundVelocity", l_get_ground_velocity},
                                     {"getGroundTurn", l_get_ground_turn},
                                     {"getDisplacement", l_get_displacement},
                                     {"getAverageVelocity", l_get_average_velocity},
                                     {"getStepOffset", l_get_step_offset},
                                     {"getStatus", l_get_status},
                                     {"getContactCount", l_get_contact_count},
                                     {"getContact", l_get_contact},
                                     {"setTracing", l_set_tracing},
                                     {"isTracing", l_is_tracing},
                                     {"getTrace", l_get_trace},
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
