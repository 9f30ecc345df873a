/* How saved bytes name an object. */
#ifndef SF_SNAPSHOT_REFERENCES_H
#define SF_SNAPSHOT_REFERENCES_H

#include "snapshot/object_table.h"

typedef enum sf_naming {
  SF_BY_SLOT, /* in version 1 of the snapshot format */
  SF_BY_ROW,  /* in later versions. The static colliders with no id come after the last row */
  SF_BY_KEY,  /* in a character's state */
} sf_naming;

typedef struct sf_references {
  sf_naming naming;
  const sf_world *world; /* NULL if a snapshot is only being looked at. Every object is then missing */
  const sf_object_table *table;
  const sf_level_index *level;
} sf_references;

/* A valid reference is to nothing, to an object that is gone, or to an object other than `self` in one of
 * `groups`. An object that this world lacks, or has in another shape, is read as missing. */
void sf_pass_ref(sf_archive *archive, const sf_references *names, const sf_object *self, unsigned groups,
                 sf_ref *ref);
/* A static collider of any shape. Returns NULL if it is missing. */
sf_object *sf_pass_static(sf_archive *archive, const sf_references *names, sf_object *object);
/* The same as sf_pass_ref, for what knows only an object's age. */
uint64_t sf_pass_age(sf_archive *archive, const sf_references *names, uint64_t age);

/* A missing object is gone too, but that is no fault of the bytes. */
enum { SF_SLOT_OF_GONE = -1, SF_SLOT_OF_MISSING = -2 };

static inline bool sf_is_missing(sf_ref ref) {
  return ref.slot == SF_SLOT_OF_MISSING;
}

#endif
