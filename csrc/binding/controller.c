/* The methods that move a controller. */
#include "binding/controller.h"

#include "base/ranges.h"
#include "binding/callbacks/events.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "controller/controller.h"
#include "controller/tick.h"

/* Returns three booleans: whether the move was blocked below, at the sides, and above. */
static inline int move(lua_State *L, sf_controller *c, const sf_request *request) {
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  unsigned blocked = sf_controller_move(c, request);
  sf_finish_call(L, world, first_event);
  lua_pushboolean(L, (blocked & SF_BLOCKED_DOWN) != 0);
  lua_pushboolean(L, (blocked & SF_BLOCKED_SIDES) != 0);
  lua_pushboolean(L, (blocked & SF_BLOCKED_UP) != 0);
  return 3;
}

static int l_move(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_request request = sf_request_displacement(sf_check_xyz(L, 2, "d"));
  return move(L, c, &request);
}

static int l_advance(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  double dt = sf_check_range(L, 2, "dt", 0, SF_MAX_DT);
  vec3 velocity = sf_check_xyz(L, 3, "v");
  sf_request request =
      sf_request_advance(dt, velocity, lua_isnoneornil(L, 6) ? VEC_ZERO : sf_check_xyz(L, 6, "a"));
  request.dt = dt < SF_SHORTEST_TICK ? 0 : dt;
  /* A game that passes the last velocity on asks for a ramp's climb. One that does not gets none. */
  request.launch = vec_dot(velocity, c->settings.up) > 0 ? 1 : 0;
  return move(L, c, &request);
}

static int l_leave_ground(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_prepare_change(L, sf_world_of(&c->object));
  sf_controller_leave_ground(c);
  return 0;
}

static int l_drop_through(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_prepare_change(L, sf_world_of(&c->object));
  lua_pushboolean(L, sf_controller_drop_through(c));
  return 1;
}

static int l_teleport(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  vec3 foot = sf_check_xyz(L, 2, "");
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_call(L, world);
  sf_controller_teleport(c, foot);
  sf_finish_call(L, world, first_event);
  return 0;
}

static int l_fits(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  vec3 foot = sf_check_point_near(L, 2, c->object.state.pose.position);
  sf_world_handle *world = sf_world_of(&c->object);
  int first_event = sf_start_query(L, world);
  lua_pushboolean(L, sf_controller_fits(c, foot));
  sf_finish_query(L, world, first_event);
  return 1;
}

void sf_open_controller_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"move", l_move},
                                     {"advance", l_advance},
                                     {"leaveGround", l_leave_ground},
                                     {"teleport", l_teleport},
                                     {"fits", l_fits},
                                     {"dropThrough", l_drop_through},
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
