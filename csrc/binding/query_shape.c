/* Makes and checks the shapes that sweeps and overlap tests take. */
#include "binding/query_shape.h"

#include "base/ranges.h"
#include "binding/handles/handle.h"
#include "binding/handles/lifetime.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"

#define SHAPE_TYPE "surefoot.Shape"

static const char shape_tag = 's';
static const vec3 Y_AXIS = {0, 1, 0};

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

sf_convex *sf_check_query_shape(lua_State *L, int index) {
  shape_handle *shape = sf_test_userdata(L, index, sizeof *shape);
  if (shape == NULL || shape->tag != &shape_tag) {
    sf_fail_value(L, index, "shape", "a shape from newSphere, newCapsule or newBox");
  }
  return &shape->convex;
}

static double check_size(lua_State *L, int index, const char *name) {
  return sf_check_range(L, index, name, SF_MIN_SIZE, SF_MAX_LENGTH);
}

static int l_new_sphere(lua_State *L) {
  return push_shape(L, sf_convex_capsule(check_size(L, 1, "radius"), 0, Y_AXIS));
}

static int l_new_capsule(lua_State *L) {
  double radius = check_size(L, 1, "radius");
  double height = sf_check_range(L, 2, "height", 2 * radius, SF_MAX_LENGTH);
  return push_shape(L, sf_convex_capsule(radius, height, Y_AXIS));
}

static int l_new_box(lua_State *L) {
  double x = check_size(L, 1, "x"), y = check_size(L, 2, "y"), z = check_size(L, 3, "z");
  return push_shape(L, sf_convex_box((vec3){x / 2, y / 2, z / 2}, 0, Y_AXIS));
}

/* Returns the shape. */
static int l_set_rotation(lua_State *L) {
  sf_convex *shape = sf_check_query_shape(L, 1);
  sf_convex_place(shape, &(sf_pose){VEC_ZERO, sf_check_xyzw(L, 2)});
  lua_settop(L, 1);
  return 1;
}

void sf_open_query_shape_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"newSphere", l_new_sphere}, {"newCapsule", l_new_capsule}, {"newBox", l_new_box}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {{"setRotation", l_set_rotation}, {NULL, NULL}};
  sf_open_type(L, SHAPE_TYPE);
  sf_set_functions(L, METHODS);
  lua_pop(L, 1);
  sf_set_functions(L, FUNCTIONS);
}
