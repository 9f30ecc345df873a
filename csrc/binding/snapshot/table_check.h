/* Checks the bytes of a table before anything is restored from them. It does not touch the Lua state. */
#ifndef SF_BINDING_SNAPSHOT_TABLE_CHECK_H
#define SF_BINDING_SNAPSHOT_TABLE_CHECK_H

#include "binding/snapshot/hook_names.h"
#include "binding/snapshot/table_codec.h"

/* Reads past one table. Bad bytes set the archive's `problem`. `table_count` is the last number that was
 * given to a table before this one, and the result is the last after it. */
int sf_check_table_bytes(sf_archive *archive, const sf_hook_names *hooks, sf_role role, int table_count);
/* Works as sf_name_field does, for the table that comes next. The keys in it are added to its name. */
void sf_name_table(const sf_archive *archive, const char *owner, size_t length, const char *suffix);

#endif
