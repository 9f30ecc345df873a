/* Makes handles, and empties them when their objects are destroyed. */
#include "binding/handles/lifetime.h"

#include "binding/handles/fields.h"
#include "binding/handles/game_id.h"
#include "binding/handles/handle.h"
#include "binding/handles/timeline.h"
#include "binding/values/call_depth.h"
#include "binding/values/errors.h"
#include "binding/values/lookup.h"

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

sf_world_handle *sf_push_new_world_handle(lua_State *L, int record) {
  sf_world_handle *world = lua_newuserdata(L, sizeof *world);
  *world = (sf_world_handle){.tag = &sf_world_tag, .render_fraction = 1, .call_depth = sf_call_depth_of(L)};
  lua_createtable(L, SF_FIELD_RECORD, 0);
  lua_newtable(L);
  for (int key = SF_SPARE_VERSION_KEY; key <= SF_PENDING_ERROR_KEY; key++) {
    lua_pushboolean(L, 0);
    lua_rawseti(L, -2, key);
  }
  lua_rawseti(L, -2, SF_FIELD_OBJECTS);
  lua_pushvalue(L, record);
  lua_rawseti(L, -2, SF_FIELD_RECORD);
  lua_setuservalue(L, -2);
  luaL_getmetatable(L, SF_WORLD_TYPE);
  lua_setmetatable(L, -2);
  return world;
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
  sf_free_level_index(&world->level_index);
  free(world->overlap_scratch.items);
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

sf_world_handle *sf_prepare_to_add(lua_State *L, const sf_game_id *id) {
  sf_reserve_version(L);
  sf_world_handle *world = sf_check_world(L);
  sf_prepare_change(L, world);
  sf_check_id_is_free(L, &world->scene.world, id);
  /* Slots that are free hold false, so only a new one needs room. Setting a field runs no finalisers. */
  sf_push_field(L, 1, SF_FIELD_OBJECTS);
  lua_pushboolean(L, 0);
  lua_rawseti(L, -2, world->scene.world.slots.count + 1);
  lua_pop(L, 1);
  return world;
}

void sf_attach_object(lua_State *L, sf_object *object) {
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
  sf_note_new_version(L, lua_gettop(L));
}

void sf_destroy_object(lua_State *L, sf_handle *handle) {
  if (handle->object != NULL) {
    sf_reserve_version(L);
  }
  if (handle->object == NULL) {
    return;
  }
  sf_prepare_change(L, sf_world_of(handle->object));
  sf_remove_object(L, handle);
  if (!sf_note_new_version(L, 1)) {
    sf_free_object(handle->removed);
    handle->removed = NULL;
  }
}
