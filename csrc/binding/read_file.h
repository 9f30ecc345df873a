/* The function that reads a file from the disk, for levels and mods. */
#ifndef SF_BINDING_READ_FILE_H
#define SF_BINDING_READ_FILE_H

#include "binding/values/compat.h"

/* Adds the function to the table on top of the stack. */
void sf_open_file_functions(lua_State *L);

#endif
