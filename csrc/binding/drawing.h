/* The method world:debugDraw, which hands each line of a wireframe to the game's function. */
#ifndef SF_BINDING_DRAWING_H
#define SF_BINDING_DRAWING_H

#include "binding/values/compat.h"

/* Adds the methods to the table on top of the stack. */
void sf_open_drawing_methods(lua_State *L);

#endif
