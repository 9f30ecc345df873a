#include "binding/body_mark.h"

#include "binding/handles/handle.h"
#include "binding/values/check.h"
#include "controller/controller.h"

#define MARK_TYPE "surefoot.BodyMark"

typedef struct owned_mark {
  const sf_controller *owner; /* It is only compared, so it may outlive the controller. */
  sf_body_mark mark;
} owned_mark;

static int l_new_body_mark(lua_State *L) {
  *(owned_mark *)lua_newuserdata(L, sizeof(owned_mark)) = (owned_mark){.owner = NULL};
  luaL_newmetatable(L, MARK_TYPE);
  lua_setmetatable(L, -2);
  return 1;
}

static int l_mark_body(lua_State *L) {
  owned_mark *owned = luaL_checkudata(L, 2, MARK_TYPE);
  const sf_controller *c = sf_check_controller(L);
  *owned = (owned_mark){c, sf_controller_mark(c)};
  return 0;
}

static int l_return_to_mark(lua_State *L) {
  owned_mark *owned = luaL_checkudata(L, 2, MARK_TYPE);
  sf_controller *c = sf_check_controller(L);
  luaL_argcheck(L, owned->owner == c, 2, "it is not a mark of this body");
  sf_prepare_change(L, sf_world_of(&c->object));
  sf_controller_return_to_mark(c, &owned->mark);
  owned->owner = NULL;
  return 0;
}

static int l_try_teleport(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  vec3 foot = sf_check_xyz(L, 2, "");
  sf_prepare_change(L, sf_world_of(&c->object));
  sf_controller_try_teleport(c, foot);
  return 0;
}

void sf_open_body_mark_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newBodyMark", l_new_body_mark},
                                       {"markBody", l_mark_body},
                                       {"returnToMark", l_return_to_mark},
                                       {"tryTeleport", l_try_teleport},
                                       {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
