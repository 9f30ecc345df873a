/* Pushes where a body touched an object. */
#include "binding/handles/contact.h"

#include "binding/handles/fields.h"
#include "binding/values/push.h"

void sf_push_triangle(lua_State *L, int triangle) {
  if (triangle == SF_NO_TRIANGLE) {
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, triangle + 1);
  }
}

int sf_push_contact(lua_State *L, const sf_world *world, const sf_contact *contact) {
  sf_push_object(L, sf_world_find(world, contact->object));
  sf_push_xyz(L, contact->surface.point);
  sf_push_xyz(L, contact->surface.normal);
  sf_push_triangle(L, contact->triangle);
  sf_push_xyz(L, contact->motion);
  lua_pushnumber(L, contact->fraction);
  return 12;
}
