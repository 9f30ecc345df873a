/* The importer's functions for glTF. */
#ifndef SF_IMPORTER_GLTF_READER_H
#define SF_IMPORTER_GLTF_READER_H

#include "importer/level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Adds them to the table on top of the stack. */
void sf_open_gltf_reader(lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
