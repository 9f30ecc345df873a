/* The importer's function for the formats that only Assimp reads: OBJ, STL and FBX. */
#ifndef SF_IMPORTER_ASSIMP_READER_H
#define SF_IMPORTER_ASSIMP_READER_H

#include <lua.h>

/* Adds it to the table on top of the stack. */
void sf_open_assimp_reader(lua_State *L);

#endif
