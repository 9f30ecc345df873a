/* The static colliders of a world, in the form that snapshots need. It is worked out again only after one has
 * been added or removed, so that a snapshot's cost does not grow with the level.
 *
 * A snapshot does not list the static colliders that have no id. It holds a digest of them, of a fixed size.
 */
#ifndef SF_SNAPSHOT_LEVEL_INDEX_H
#define SF_SNAPSHOT_LEVEL_INDEX_H

#include "snapshot/numbers.h"
#include "world/refs.h"

enum { SF_DIGEST_RUNS = 16 };

/* The colliders are divided into equal runs, oldest first. Each run has the sum of its colliders' hashes, and
 * that sum with each weighted by its place. If one collider of a run differs, the two sums tell which. */
typedef struct sf_level_digest {
  uint32_t count;
  uint32_t sums[SF_DIGEST_RUNS], weighted_sums[SF_DIGEST_RUNS];
} sf_level_digest;

typedef struct sf_level_index {
  uint64_t statics_version;
  sf_ref_list with_id, without_id; /* oldest first */
  sf_level_digest digest;
} sf_level_index;

/* A range of indices in `without_id`. It may lie past the end, if the world has too few. */
typedef struct sf_level_range {
  uint32_t first, last;
} sf_level_range;

/* False when memory is short. */
bool sf_update_level_index(sf_level_index *index, const sf_world *world);
void sf_free_level_index(sf_level_index *index);

void sf_pass_level_digest(sf_archive *archive, sf_level_digest *digest);
/* Returns whether another level differs from the world's. If so, the first collider that differs is in
 * `range`. */
bool sf_find_level_difference(const sf_level_index *index, const sf_world *world,
                              const sf_level_digest *other, sf_level_range *range);

#endif
