/* Reads the shapes that are given as long lists of numbers: hulls, meshes and heightfields. */
#ifndef SF_BINDING_MESH_SHAPES_H
#define SF_BINDING_MESH_SHAPES_H

#include "binding/values/compat.h"
#include "world/part.h"

/* Each fills in a part from the table's keys. The caller frees the part's arrays, even after an error. */
void sf_read_hull(lua_State *L, int table, vec3 scale, sf_part *part);
void sf_read_mesh(lua_State *L, int table, vec3 scale, sf_part *part);
void sf_read_heightfield(lua_State *L, int table, double scale, sf_part *part);

#endif
