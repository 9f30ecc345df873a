/* Checks that a value is a handle, and finds what it stands for. `self` is the value at stack index 1. */
#ifndef SF_BINDING_HANDLES_HANDLE_H
#define SF_BINDING_HANDLES_HANDLE_H

#include "binding/handles/userdata.h"
#include "binding/values/errors.h"
#include "controller/body.h"

/* Each handle holds the address of one of these tags, which is quicker to check than a metatable. */
extern const char sf_world_tag, sf_collider_tag, sf_controller_tag;

/* Returns NULL unless the value is a full userdata of that size. */
static inline void *sf_test_userdata(lua_State *L, int index, size_t size) {
  return lua_type(L, index) == LUA_TUSERDATA && lua_rawlen(L, index) == size ? lua_touserdata(L, index)
                                                                             : NULL;
}

/* Returns NULL unless the value is the handle of a collider or a controller, destroyed or not. */
static inline sf_handle *sf_test_handle(lua_State *L, int index) {
  sf_handle *handle = sf_test_userdata(L, index, sizeof *handle);
  return handle != NULL && (handle->tag == &sf_controller_tag || handle->tag == &sf_collider_tag) ? handle
                                                                                                  : NULL;
}

/* Raises that `self` is destroyed or does not have this tag. A NULL tag stands for a collider or a
 * controller. */
_Noreturn void sf_fail_self(lua_State *L, const char *tag);

static inline sf_object *sf_check_self(lua_State *L, const char *tag) {
  const sf_handle *handle = lua_touserdata(L, 1);
  /* A light userdata has a length of zero, so this refuses it too. */
  if (handle == NULL || lua_rawlen(L, 1) != sizeof *handle || handle->tag != tag || handle->object == NULL) {
    sf_fail_self(L, tag);
  }
  return handle->object;
}

static inline sf_controller *sf_check_controller(lua_State *L) {
  return sf_as_controller(sf_check_self(L, &sf_controller_tag));
}

static inline sf_controller *sf_check_character(lua_State *L) {
  sf_controller *c = sf_check_controller(L);
  if (!c->is_character) {
    sf_fail(L, "self must be a character, got a bare controller");
  }
  return c;
}

static inline sf_collider *sf_check_collider(lua_State *L) {
  return sf_as_collider(sf_check_self(L, &sf_collider_tag));
}

/* Accepts a collider or a controller. */
sf_object *sf_check_object(lua_State *L);
sf_world_handle *sf_check_world(lua_State *L);
/* Accepts a destroyed world too. */
sf_world_handle *sf_check_any_world(lua_State *L);

static inline sf_world_handle *sf_world_of(const sf_object *object) {
  return (sf_world_handle *)object->world;
}

_Noreturn void sf_fail_locked(lua_State *L);

/* To be called before any change to a world. It raises within a callback that may only read. Otherwise it
 * makes `L` the coroutine on which the change will run its query callbacks. */
static inline void sf_prepare_change(lua_State *L, sf_world_handle *world) {
  if (world->scene.is_locked) {
    sf_fail_locked(L);
  }
  world->caller = L;
  world->change_count++;
}

#endif
