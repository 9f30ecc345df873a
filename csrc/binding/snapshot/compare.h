/* Finds the first difference between two snapshots, with no world. */
#ifndef SF_BINDING_SNAPSHOT_COMPARE_H
#define SF_BINDING_SNAPSHOT_COMPARE_H

#include "binding/values/compat.h"

/* A Lua function. It returns true; or false, the object's description and the field; or nil and a problem. */
int sf_compare_snapshots(lua_State *L);

/* A checksum that leaves out how the objects were made and destroyed. */
int sf_hash_snapshot(lua_State *L);

#endif
