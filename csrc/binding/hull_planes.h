/* Hulls that are given by their planes. */
#ifndef SF_BINDING_HULL_PLANES_H
#define SF_BINDING_HULL_PLANES_H

#include "binding/values/compat.h"
#include "world/part.h"

/* Gives a part the corners of the planes in the list on top of the stack. */
void sf_read_hull_planes(lua_State *L, vec3 scale, sf_part *part);

void sf_open_hull_functions(lua_State *L);

#endif
