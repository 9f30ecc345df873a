/* The userdata behind worlds, colliders and controllers.
 *
 * The world owns every object's C memory and keeps its userdata alive; an object's userdata keeps the
 * world alive. Destroying either empties the handle, so a stale one is an error and never a crash.
 * Anything that can run Lua code (a metamethod, a finaliser on allocation) may destroy things, so
 * pointers are fetched after such work, not before.
 *
 * Functions here that push objects take their world from the method's `self`, at index 1. */
#ifndef SF_BINDING_HANDLE_H
#define SF_BINDING_HANDLE_H

#include "binding/check.h"
#include "binding/nesting.h"
#include "controller/scene.h"

#define SF_WORLD_TYPE "surefoot.World"
#define SF_COLLIDER_TYPE "surefoot.Collider"
#define SF_CONTROLLER_TYPE "surefoot.Controller"
#define SF_CHARACTER_TYPE "surefoot.Character"

/* Each userdata holds the address of its tag, which is quicker to check than a metatable. */
extern const char sf_world_tag, sf_collider_tag, sf_controller_tag;

typedef struct sf_world_handle {
  sf_scene scene; /* first, so that a scene leads to its handle */
  const char *tag;
  bool is_alive;
  double render_fraction; /* how far from the last tick's start to its end things are drawn */
  lua_State *L;           /* of the call under way */
  sf_nesting *nesting;
  sf_ref_list overlaps; /* scratch space of its own, since a filter may look for overlaps */
  bool has_all_overlaps;
  bool has_question_error;
  const char *complaint; /* about a callback, to be raised when the call ends */
} sf_world_handle;

typedef struct sf_handle {
  const char *tag;
  sf_object *object; /* NULL once destroyed */
  bool has_user_data, has_materials;
} sf_handle;

/* The places in a userdata's private table. */
typedef enum sf_field {
  SF_FIELD_OBJECTS = 1, /* the world's objects, by slot + 1 */
  SF_FIELD_WORLD,
  SF_FIELD_RECORD, /* for the Lua half */
  SF_FIELD_USER_DATA,
  SF_FIELD_NAME,
  SF_FIELD_MATERIALS,
  SF_FIELD_FIRST_CALLBACK,
} sf_field;

static inline void *sf_test_userdata(lua_State *L, int index, size_t size) {
  return lua_type(L, index) == LUA_TUSERDATA && lua_rawlen(L, index) == size ? lua_touserdata(L, index)
                                                                             : NULL;
}

/* NULL unless it is a collider's or a controller's, destroyed or not. */
static inline sf_handle *sf_test_handle(lua_State *L, int index) {
  sf_handle *handle = sf_test_userdata(L, index, sizeof *handle);
  return handle != NULL && (handle->tag == &sf_controller_tag || handle->tag == &sf_collider_tag) ? handle
                                                                                                  : NULL;
}

_Noreturn void sf_fail_self(lua_State *L, const char *tag);

static inline sf_object *sf_check_self(lua_State *L, const char *tag) {
  const sf_handle *handle = lua_touserdata(L, 1);
  /* A light userdata has no length. */
  if (handle == NULL || lua_rawlen(L, 1) != sizeof *handle || handle->tag != tag || handle->object == NULL) {
    sf_fail_self(L, tag);
  }
  return handle->object;
}

static inline sf_controller *sf_check_controller(lua_State *L) {
  return sf_as_controller(sf_check_self(L, &sf_controller_tag));
}

static inline sf_collider *sf_check_collider(lua_State *L) {
  return sf_as_collider(sf_check_self(L, &sf_collider_tag));
}

/* These three check `self` too. The first allows one that is destroyed. */
sf_world_handle *sf_check_any_world(lua_State *L);
sf_world_handle *sf_check_world(lua_State *L);
sf_object *sf_check_object(lua_State *L);

static inline sf_world_handle *sf_world_of(const sf_object *object) {
  return (sf_world_handle *)object->world;
}

_Noreturn void sf_fail_locked(lua_State *L);

/* To be called before changing anything. */
static inline void sf_check_unlocked(lua_State *L, sf_world_handle *world) {
  if (world->scene.is_locked) {
    sf_fail_locked(L);
  }
  world->L = L;
}

void sf_push_field(lua_State *L, int userdata, int field);
/* Pops the value. */
void sf_set_field(lua_State *L, int userdata, int field);
/* Pushes nil for NULL. */
void sf_push_object(lua_State *L, const sf_object *object);
void sf_push_object_field(lua_State *L, const sf_object *object, int field);
/* From 1, or nil. */
void sf_push_triangle(lua_State *L, int triangle);

/* Pushes an empty handle for the world at index 1, with the table's `userData`. */
sf_handle *sf_push_new_handle(lua_State *L, const char *tag, const char *type, int settings);
/* Makes sure that sf_adopt will not allocate, and returns the world. Nothing may run Lua code from then on.
 */
sf_world_handle *sf_prepare_to_add(lua_State *L);
/* Gives the handle on top of the stack its object, or raises if that is NULL. */
void sf_adopt(lua_State *L, sf_object *object);
void sf_destroy_world(sf_world_handle *world);

/* Registers a metatable, and leaves its table of methods on the stack. */
void sf_open_type(lua_State *L, const char *type);

#endif
