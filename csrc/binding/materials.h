/* The names of a collider's materials: one for the whole collider, or one for each run of triangles. */
#ifndef SF_BINDING_MATERIALS_H
#define SF_BINDING_MATERIALS_H

#include "binding/values/compat.h"
#include "world/world.h"

/* Copies `material` or `materials` from the table at `settings` to the handle on top of the stack. Returns
 * false if the table has neither. */
bool sf_copy_materials(lua_State *L, int settings, int triangle_count);
/* Pushes the name of a triangle's material, or nil. The object may be NULL. */
void sf_push_material(lua_State *L, const sf_object *object, int triangle);

#endif
