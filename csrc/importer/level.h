/* Joins placed meshes into the Lua lists that addMesh takes. Every reader ends here. */
#ifndef SF_IMPORTER_LEVEL_H
#define SF_IMPORTER_LEVEL_H

#include "importer/part.h"

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>

/* Pushes a table of `vertices`, `indices` and `groups`; or nil and what is wrong. Returns how many values. */
int sf_push_level(lua_State *L, const sf_level_part *parts, size_t count);
int sf_push_refusal(lua_State *L, const char *cause);
/* From a list of the twelve numbers of its rows. */
sf_placement sf_check_placement(lua_State *L, int index);

#ifdef __cplusplus
}
#endif

#endif
