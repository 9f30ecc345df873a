/* Each of these adds its functions to the table on top of the stack. */
#ifndef SF_BINDING_TYPES_H
#define SF_BINDING_TYPES_H

#include "binding/callbacks.h"

/* Methods. */
void sf_open_world_methods(lua_State *L);
void sf_open_query_methods(lua_State *L);
void sf_open_adding_methods(lua_State *L);
void sf_open_drawing_methods(lua_State *L);
void sf_open_object_methods(lua_State *L);
void sf_open_collider_methods(lua_State *L);
void sf_open_controller_methods(lua_State *L);
void sf_open_setting_methods(lua_State *L);
void sf_open_report_methods(lua_State *L);

/* The module's own functions. */
void sf_open_world_functions(lua_State *L);
void sf_open_query_functions(lua_State *L);
void sf_open_character_functions(lua_State *L);
void sf_open_snapshot_functions(lua_State *L);
void sf_open_sandbox_functions(lua_State *L);

/* Reads position, layer, mask and ride. */
sf_object_state sf_check_object_state(lua_State *L, int table, sf_ride ride);
/* Returns 0, for a setter to return. */
int sf_set_object_state(lua_State *L, sf_object *object, const sf_object_state *state);
/* For the world at index 1 and the table at index 2. */
int sf_new_controller(lua_State *L, bool is_character);
/* Pushes the name of a triangle's material, or nil. */
void sf_push_material(lua_State *L, const sf_object *object, int triangle);

#endif
