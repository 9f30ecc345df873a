/* Restores a Lua table from bytes. */
#ifndef SF_BINDING_SNAPSHOT_TABLE_READ_H
#define SF_BINDING_SNAPSHOT_TABLE_READ_H

#include "binding/snapshot/table_codec.h"

/* It stands in for the stack index of a table. */
enum { SF_NO_TABLE = 0 };

/* The bytes must have passed sf_check_table_bytes. This changes nothing, but plans the edits that give the
 * table at the stack index its saved entries. The tables within it are made anew.
 *
 * An older snapshot lacks the keys that a policy has gained since. If the value at `template` is a table, its
 * keys are not erased: a setting keeps its value, and a state key gets the template's. */
void sf_plan_table(sf_codec *codec, sf_archive *archive, int table, sf_role role, int template);
/* Pushes a new table that has the saved entries. */
void sf_push_saved_table(sf_codec *codec, sf_archive *archive);

#endif
