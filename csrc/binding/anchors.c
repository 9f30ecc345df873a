/* An anchor is a point that is fixed to an object. A policy keeps it as plain numbers: the object's key, and
 * the point in the object's frame. So it also holds in another world that has the object. */
#include "binding/anchors.h"

#include "binding/collider.h"
#include "binding/handles/handle.h"
#include "binding/values/check.h"
#include "binding/values/push.h"
#include "world/identity.h"
#include "world/refs.h"
#include "world/world.h"

#define KEY_LIMIT ((double)((uint64_t)1 << SF_KEY_BITS))

/* Returns NULL if no object has that key. */
static const sf_object *find_by_key(const sf_world *world, double key) {
  return key > 0 && key < KEY_LIMIT && key == floor(key) ? sf_find_by_key(world, (uint64_t)key) : NULL;
}

static int l_anchor(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  vec3 point = sf_check_point_near(L, 2, c->object.state.pose.position);
  const sf_object *object = sf_world_find(c->object.world, ((const sf_handle *)c->object.handle)->last_hit);
  if (object == NULL) {
    return sf_push_nil(L);
  }
  lua_pushnumber(L, (double)object->key);
  int count = 1 + sf_push_xyz(L, pose_to_local(&object->state.pose, point));
  lua_pushstring(L, sf_type_name(object->type));
  return count + 1;
}

static int l_anchor_position(lua_State *L) {
  const sf_controller *c = sf_check_controller(L);
  if (lua_type(L, 2) != LUA_TNUMBER) {
    sf_fail_value(L, 2, "key", "the first result of motion:anchor");
  }
  vec3 local = sf_check_xyz(L, 3, "");
  const sf_object *object = find_by_key(c->object.world, lua_tonumber(L, 2));
  if (object == NULL || !object->state.enabled) {
    return sf_push_nil(L);
  }
  vec3 point = pose_to_world(&object->state.pose, local);
  int count = sf_push_xyz(L, point);
  return count + sf_push_xyz(L, sf_object_velocity_at(object, point));
}

void sf_open_anchor_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"anchor", l_anchor}, {"anchorPosition", l_anchor_position}, {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
