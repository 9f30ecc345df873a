/* The functions behind motion:anchor and motion:anchorPosition. */
#ifndef SF_BINDING_ANCHORS_H
#define SF_BINDING_ANCHORS_H

#include "binding/values/compat.h"

/* Adds them to the table on top of the stack. */
void sf_open_anchor_functions(lua_State *L);

#endif
