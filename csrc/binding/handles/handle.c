/* Checks that `self` is a handle of the right kind. */
#include "binding/handles/handle.h"

const char sf_world_tag = 'w', sf_collider_tag = 'o', sf_controller_tag = 'c';

static const char *noun_for(const char *tag) {
  return tag == &sf_world_tag ? "world" : tag == &sf_collider_tag ? "collider" : "controller";
}

_Noreturn void sf_fail_self(lua_State *L, const char *tag) {
  const sf_handle *handle = sf_test_handle(L, 1);
  if (handle != NULL && handle->tag == tag) {
    sf_fail(L, "the %s has been destroyed", noun_for(tag));
  }
  lua_settop(L, 1);
  const char *noun = tag != NULL ? noun_for(tag) : "collider or a controller";
  sf_fail_value(L, 1, "self", lua_pushfstring(L, "a %s (call methods with ':')", noun));
}

_Noreturn void sf_fail_locked(lua_State *L) {
  sf_fail(L, "a \"filter\", \"ride\" or drawing callback may only read the world, not change it");
}

sf_world_handle *sf_check_any_world(lua_State *L) {
  sf_world_handle *world = sf_test_userdata(L, 1, sizeof *world);
  if (world == NULL || world->tag != &sf_world_tag) {
    sf_fail_self(L, &sf_world_tag);
  }
  return world;
}

sf_world_handle *sf_check_world(lua_State *L) {
  sf_world_handle *world = sf_check_any_world(L);
  if (!world->is_alive) {
    sf_fail(L, "the world has been destroyed");
  }
  return world;
}

sf_object *sf_check_object(lua_State *L) {
  const sf_handle *handle = sf_test_handle(L, 1);
  if (handle == NULL || handle->object == NULL) {
    sf_fail_self(L, handle != NULL ? handle->tag : NULL);
  }
  return handle->object;
}
