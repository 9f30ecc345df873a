/* The entry point of surefoot.core. */
#ifndef SF_BINDING_CORE_H
#define SF_BINDING_CORE_H

#include "base/export.h"
#include "binding/values/compat.h"

SF_EXPORT int luaopen_surefoot_core(lua_State *L);

#endif
