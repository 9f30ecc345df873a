/* Reads and writes the private table of a handle. */
#include "binding/handles/fields.h"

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
