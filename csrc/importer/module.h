/* The entry point of surefoot.importer. */
#ifndef SF_IMPORTER_MODULE_H
#define SF_IMPORTER_MODULE_H

#include "base/export.h"

#include <lua.h>

SF_EXPORT int luaopen_surefoot_importer(lua_State *L);

#endif
