/* The method world:debugDraw, which hands each line of a wireframe to the game's function. */
#include "binding/drawing.h"

#include "base/ranges.h"
#include "binding/callbacks/call_game.h"
#include "binding/callbacks/events.h"
#include "binding/handles/handle.h"
#include "binding/handles/userdata.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "debug/draw.h"

/* This is further than anything can reach. It is finite so that the bounds still have a centre. */
#define EVERYWHERE 1e30

/* The stack holds the arguments, and then the name of each kind of line. The names are pushed before the
 * drawing starts, since making a string can raise. */
enum { ARG_DRAW_LINE = 2, ARG_REGION_CENTRE, ARG_REGION_DISTANCE = ARG_REGION_CENTRE + 3, FIRST_KIND_NAME };
enum { VALUES_PER_LINE = 7 };

typedef struct line_caller {
  lua_State *L;
  sf_world_handle *world;
  bool has_error; /* If so, the error is on top of the stack, and no more lines are drawn. */
} line_caller;

static void call_draw_line(void *context, vec3 from, vec3 to, sf_line_kind kind) {
  line_caller *caller = context;
  lua_State *L = caller->L;
  if (!caller->has_error) {
    lua_pushvalue(L, ARG_DRAW_LINE);
    sf_push_xyz(L, from);
    sf_push_xyz(L, to);
    lua_pushvalue(L, FIRST_KIND_NAME + (int)kind);
    caller->has_error = !sf_call_game(L, caller->world, VALUES_PER_LINE, 0);
  }
}

static sf_bounds check_region(lua_State *L) {
  bool is_given = false;
  for (int index = ARG_REGION_CENTRE; index <= ARG_REGION_DISTANCE; index++) {
    is_given |= !lua_isnil(L, index);
  }
  vec3 centre = is_given ? sf_check_xyz(L, ARG_REGION_CENTRE, "") : VEC_ZERO;
  double distance =
      is_given ? sf_check_range(L, ARG_REGION_DISTANCE, "distance", 0, SF_MAX_LENGTH) : EVERYWHERE;
  return bounds_grow((sf_bounds){centre, centre}, distance);
}

static int l_debug_draw(lua_State *L) {
  static const char *const NAMES[SF_LINE_KIND_COUNT] = {"static", "moving",  "sensor", "body",
                                                        "skin",   "contact", "ground"};
  sf_check_world(L);
  lua_settop(L, ARG_REGION_DISTANCE);
  if (!lua_isfunction(L, ARG_DRAW_LINE)) {
    sf_fail_value(L, ARG_DRAW_LINE, "drawLine", "a function");
  }
  sf_bounds within = check_region(L);
  luaL_checkstack(L, SF_LINE_KIND_COUNT + 1 + VALUES_PER_LINE, NULL);
  for (int kind = 0; kind < SF_LINE_KIND_COUNT; kind++) {
    lua_pushstring(L, NAMES[kind]);
  }

  sf_world_handle *world = sf_check_world(L);
  sf_scene *scene = &world->scene;
  if (scene->is_locked) {
    sf_fail(L, "debugDraw cannot be called from a \"filter\", \"ride\" or drawing callback");
  }
  line_caller caller = {L, world, false};
  scene->is_locked = true;
  bool is_complete = sf_scene_draw(scene, within, call_draw_line, &caller);
  scene->is_locked = false;
  if (caller.has_error) {
    return lua_error(L);
  }
  scene->world.out_of_memory |= !is_complete;
  sf_finish_call(L, world, scene->events.count);
  return 0;
}

void sf_open_drawing_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"debugDraw", l_debug_draw}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
