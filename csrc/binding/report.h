/* The methods that read what happened to a controller. */
#ifndef SF_BINDING_REPORT_H
#define SF_BINDING_REPORT_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_report_methods(lua_State *L);

#endif
