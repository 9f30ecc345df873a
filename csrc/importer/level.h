/* Copies a scene's triangles into Lua lists, in the form that addMesh takes. */
#ifndef SF_IMPORTER_LEVEL_H
#define SF_IMPORTER_LEVEL_H

#include "importer/placement.h"

#include <lua.h>

/* Pushes a table of `vertices`, `indices` and `groups` and returns NULL, or returns what is wrong with the
 * scene. Scratch memory may be left on the stack, below the table. */
const char *sf_push_level(lua_State *L, const struct aiScene *scene, const sf_placement *placement);

#endif
