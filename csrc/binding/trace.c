/* The methods for a controller's trace, which lists its sweeps for debugging. */
#include "binding/trace.h"

#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/values/check.h"
#include "binding/values/push.h"

static int l_set_tracing(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  sf_prepare_change(L, sf_world_of(&c->object));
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

/* Making a table may run a finaliser that destroys the controller. So the entry is a copy, and `self` is
 * checked again at each use. */
static void push_trace_entry(lua_State *L, sf_trace_entry entry) {
  static const char *const KINDS[] = {"push", "carry", "slide", "step", "snap"};
  static const char *const REFUSALS[] = {NULL,          "too high",   "no tread",
                                         "no headroom", "no landing", "not ground"};
  lua_newtable(L);
  lua_pushstring(L, KINDS[entry.kind]);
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

void sf_open_trace_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"setTracing", l_set_tracing}, {"isTracing", l_is_tracing}, {"getTrace", l_get_trace}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
