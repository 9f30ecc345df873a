/* Remembers how large a mod's tables have been. A table keeps its room when it is emptied, and lua_next goes
 * through all of that room, but Lua cannot be asked how much there is. */
#ifndef SF_BINDING_TRAVERSAL_TABLE_SIZES_H
#define SF_BINDING_TRAVERSAL_TABLE_SIZES_H

#include "binding/values/compat.h"

/* A table with fewer keys is not remembered. One with that many takes at least this many bytes. */
enum { SF_LARGE_TABLE_KEYS = 2048, SF_LARGE_TABLE_BYTES = 8 * SF_LARGE_TABLE_KEYS };

/* The work of scanning a key, as a fraction of that of sorting one. */
#define SF_SCAN_WORK (1.0 / 8)
#define SF_EMPTY_PLACE_WORK (SF_SCAN_WORK / 4)
/* With this much for nothing, a mod can empty a table of 5,000 keys by `next` within the default budget. */
#define SF_FREE_EMPTY_PLACE_WORK (2.5e6 * SF_EMPTY_PLACE_WORK)

void sf_open_table_sizes(lua_State *L);
/* To be called after a scan has found this many keys. Returns the work of passing the table's empty places.
 */
double sf_note_scan(lua_State *L, int table, int key_count);
/* For a debug hook, just after a table may have grown. It scans every table that the running function has at
 * hand, which includes the one that grew. Returns the work. */
double sf_note_growth(lua_State *L, lua_Debug *frame);

#endif
