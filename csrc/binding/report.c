/* The methods that read what happened to a controller. */
#include "binding/report.h"

#include "binding/handles/contact.h"
#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "controller/smoothing.h"

static int l_get_center(lua_State *L) {
  return sf_push_xyz(L, sf_check_controller(L)->without_skin.origin);
}

static int l_get_smooth_position(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  return sf_push_xyz(L, sf_smooth_position(c, sf_world_of(&c->object)->render_fraction));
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
  return sf_push_xyz(L, sf_frame_velocity(c));
}

static int l_get_ground_turn(lua_State *L) {
  lua_pushnumber(L, sf_check_controller(L)->state.ground_turn);
  return 1;
}

/* Returns the part of the displacement that argument 2 names, or without a name the sum of the parts. */
static vec3 check_displacement(lua_State *L, const sf_controller *c) {
  static const char *const PARTS[] = {"recovery", "carry", "active", NULL};
  return lua_isnoneornil(L, 2) ? sf_total_displacement(c)
                               : c->state.displacement[sf_check_choice(L, 2, "part", PARTS)];
}

static int l_get_displacement(lua_State *L) {
  return sf_push_xyz(L, check_displacement(L, sf_check_controller(L)));
}

static int l_get_average_velocity(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  vec3 displacement = check_displacement(L, c);
  return sf_is_tick_timed(c) ? sf_push_xyz(L, sf_velocity_over_tick(c, displacement)) : sf_push_nil(L);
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

void sf_open_report_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"getCenter", l_get_center},
                                     {"getSmoothPosition", l_get_smooth_position},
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
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
