/* world:debugDraw. */
#include "binding/types.h"
#include "debug/draw.h"

/* Further than anything can reach, yet finite, so that bounds keep a centre. */
#define EVERYWHERE 1e30

/* The stack. The kinds' names are pushed beforehand, since making a string can raise. */
enum { DRAW_LINE = 2, CENTRE, DISTANCE = CENTRE + 3, FIRST_NAME };
enum { ARGUMENT_COUNT = 7 };

typedef struct line_caller {
  lua_State *L;
  sf_world_handle *world;
  bool has_error; /* then it is on top of the stack */
} line_caller;

static void call_draw_line(void *context, vec3 from, vec3 to, sf_line_kind kind) {
  line_caller *caller = context;
  lua_State *L = caller->L;
  if (!caller->has_error) {
    lua_pushvalue(L, DRAW_LINE);
    sf_push_xyz(L, from);
    sf_push_xyz(L, to);
    lua_pushvalue(L, FIRST_NAME + (int)kind);
    caller->has_error = !sf_call_game(L, caller->world, ARGUMENT_COUNT, 0);
  }
}

static sf_bounds check_region(lua_State *L) {
  bool is_given = false;
  for (int index = CENTRE; index <= DISTANCE; index++) {
    is_given |= !lua_isnil(L, index);
  }
  vec3 centre = is_given ? sf_check_xyz(L, CENTRE, "") : VEC_ZERO;
  double distance = is_given ? sf_check_range(L, DISTANCE, "distance", 0, SF_MAX_LENGTH) : EVERYWHERE;
  return bounds_grow((sf_bounds){centre, centre}, distance);
}

static int l_debug_draw(lua_State *L) {
  static const char *const NAMES[SF_LINE_KIND_COUNT] = {"static", "moving",  "sensor", "body",
                                                        "skin",   "contact", "ground"};
  sf_check_world(L);
  lua_settop(L, DISTANCE);
  if (!lua_isfunction(L, DRAW_LINE)) {
    sf_fail_value(L, DRAW_LINE, "drawLine", "a function");
  }
  sf_bounds within = check_region(L);
  luaL_checkstack(L, SF_LINE_KIND_COUNT + 1 + ARGUMENT_COUNT, NULL);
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
  bool is_whole = sf_scene_draw(scene, within, call_draw_line, &caller);
  scene->is_locked = false;
  if (caller.has_error) {
    return lua_error(L);
  }
  scene->world.out_of_memory |= !is_whole;
  sf_finish_call(L, world, scene->events.count);
  return 0;
}

void sf_open_drawing_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"debugDraw", l_debug_draw}, {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
