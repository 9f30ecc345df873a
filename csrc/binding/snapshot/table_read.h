/* Restores a Lua table from bytes. */
#ifndef SF_BINDING_SNAPSHOT_TABLE_READ_H
#define SF_BINDING_SNAPSHOT_TABLE_READ_H

#include "binding/snapshot/table_codec.h"

/* The bytes must have passed sf_check_table_bytes. The table at the stack index is changed in place, and the
 * tables within it are made anew. */
void sf_read_table(sf_codec *codec, sf_archive *archive, int table, sf_role role);

#endif
