/* A restore first lists the changes that it will make to Lua tables, and then makes them all or none. So
 * running out of memory cannot leave it half done. */
#ifndef SF_BINDING_SNAPSHOT_EDITS_H
#define SF_BINDING_SNAPSHOT_EDITS_H

#include "binding/snapshot/table_codec.h"

/* Pops a key and a value, which is nil to remove the key. `table` is a stack index. */
void sf_plan_edit(sf_codec *codec, int table);

/* Makes the edits that may need memory. It raises, with all of them undone, if there is none. It may run
 * finalisers, but only before its first edit. Exactly one of the next two must follow, with no Lua code
 * between. */
void sf_begin_edits(sf_codec *codec);
/* These cannot fail, and run no Lua code. */
void sf_finish_edits(sf_codec *codec);
void sf_undo_edits(sf_codec *codec);

#endif
