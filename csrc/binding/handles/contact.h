/* Pushes where a body touched an object. */
#ifndef SF_BINDING_HANDLES_CONTACT_H
#define SF_BINDING_HANDLES_CONTACT_H

#include "binding/values/compat.h"
#include "controller/controller.h"

/* Pushes the triangle's number, counted from 1, or nil. */
void sf_push_triangle(lua_State *L, int triangle);
/* Pushes the object, point, normal, triangle, motion and fraction. Returns how many values that is. */
int sf_push_contact(lua_State *L, const sf_world *world, const sf_contact *contact);

#endif
