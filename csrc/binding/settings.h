/* A controller's settings, such as its size and its step height. */
#ifndef SF_BINDING_SETTINGS_H
#define SF_BINDING_SETTINGS_H

#include "binding/values/compat.h"
#include "controller/controller.h"

/* Reads them from the constructor's table. By default, `up` points against `gravity`. */
sf_settings sf_check_controller_settings(lua_State *L, int table, vec3 gravity);
/* Adds the getters and setters to the table on top of the stack. */
void sf_open_setting_methods(lua_State *L);
/* Adds the functions that only the Lua half calls to the table on top of the stack. */
void sf_open_setting_functions(lua_State *L);

#endif
