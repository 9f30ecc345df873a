/* Finds this world's object for each row of a snapshot. Objects with an id are matched by it. The others are
 * matched in order, and must be alike. */
#ifndef SF_SNAPSHOT_MATCHING_H
#define SF_SNAPSHOT_MATCHING_H

#include "snapshot/object_table.h"

enum { SF_MISMATCH_SIZE = 320 };

/* Why a snapshot does not suit a world. */
typedef struct sf_mismatch {
  char text[SF_MISMATCH_SIZE];
  sf_ref object; /* this world's object that the text names, if there is one */
} sf_mismatch;

/* Both return false, and fill in the mismatch, if they refuse. The first lets objects with an id be missing,
 * extra or reshaped. The second does not, and also demands that the two worlds have the same history. */
bool sf_match_by_id(sf_object_table *table, const sf_world *world, const sf_level_index *level,
                    sf_mismatch *mismatch);
bool sf_match_exactly(sf_object_table *table, const sf_world *world, const sf_level_index *level,
                      sf_mismatch *mismatch);

#endif
