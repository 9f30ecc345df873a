#include "binding/handle.h"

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

void sf_push_field(lua_State *L, int userdata, int field) {
  lua_getuservalue(L, userdata);
  lua_rawgeti(L, -1, field);
  lua_remove(L, -2);
}

void sf_set_field(lua_State *L, int userdata, int field) {
  lua_getuservalue(L, userdata);
  lua_insert(L, -2);
  lua_rawseti(L, -2, field);
  lua_pop(L, 1);
}

void sf_push_object(lua_State *L, const sf_object *object) {
  if (object == NULL) {
    lua_pushnil(L);
    return;
  }
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_rawgeti(L, -1, object->slot + 1);
  lua_remove(L, -2);
}

void sf_push_object_field(lua_State *L, const sf_object *object, int field) {
  sf_push_object(L, object);
  if (object != NULL) {
    sf_push_field(L, -1, field);
    lua_remove(L, -2);
  }
}

void sf_push_triangle(lua_State *L, int triangle) {
  if (triangle == SF_NO_TRIANGLE) {
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, triangle + 1);
  }
}

sf_handle *sf_push_new_handle(lua_State *L, const char *tag, const char *type, int settings) {
  sf_handle *handle = lua_newuserdata(L, sizeof *handle);
  *handle = (sf_handle){.tag = tag};
  luaL_getmetatable(L, type);
  lua_setmetatable(L, -2);
  lua_createtable(L, SF_FIELD_WORLD, 0);
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_rawseti(L, -2, SF_FIELD_OBJECTS);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, SF_FIELD_WORLD);
  handle->has_user_data = sf_push_key(L, settings, "userData");
  if (handle->has_user_data) {
    lua_rawseti(L, -2, SF_FIELD_USER_DATA);
  }
  lua_setuservalue(L, -2);
  return handle;
}

sf_world_handle *sf_prepare_to_add(lua_State *L) {
  sf_world_handle *world = sf_check_world(L);
  sf_check_unlocked(L, world);
  /* Slots that are free hold false, so only a new one needs room. Setting a field runs no finalisers. */
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_pushboolean(L, 0);
  lua_rawseti(L, -2, world->scene.world.slots.count + 1);
  lua_pop(L, 1);
  return world;
}

void sf_adopt(lua_State *L, sf_object *object) {
  if (object == NULL) {
    sf_fail_memory(L);
  }
  sf_handle *handle = lua_touserdata(L, -1);
  handle->object = object;
  object->handle = handle;
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, object->slot + 1);
  lua_pop(L, 1);
}

void sf_destroy_world(sf_world_handle *world) {
  for (int slot = 0; slot < world->scene.world.slots.count; slot++) {
    const sf_object *object = world->scene.world.slots.items[slot].object;
    if (object != NULL) {
      ((sf_handle *)object->handle)->object = NULL;
    }
  }
  world->is_alive = false;
  sf_scene_free(&world->scene);
  free(world->overlaps.items);
}

static int l_tostring(lua_State *L) {
  lua_pushfstring(L, "%s: %p", lua_tostring(L, lua_upvalueindex(1)), lua_topointer(L, 1));
  return 1;
}

void sf_open_type(lua_State *L, const char *type) {
  luaL_newmetatable(L, type);
  lua_pushstring(L, type);
  lua_setfield(L, -2, "__metatable");
  lua_pushstring(L, type);
  lua_pushcclosure(L, l_tostring, 1);
  lua_setfield(L, -2, "__tostring");
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__index");
  lua_remove(L, -2);
}
