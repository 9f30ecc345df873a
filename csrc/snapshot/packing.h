/* The short forms of numbers, for a character's state, which goes over a network. They lose no bit. Most of a
 * state's numbers and vectors are zero, or repeat an earlier one, and those take one byte. */
#ifndef SF_SNAPSHOT_PACKING_H
#define SF_SNAPSHOT_PACKING_H

#include "base/vector.h"
#include "snapshot/archive.h"

enum { SF_MAX_KNOWN_NUMBERS = 127, SF_MAX_KNOWN_VECTORS = 64 };

struct sf_packing {
  double numbers[SF_MAX_KNOWN_NUMBERS];
  vec3 vectors[SF_MAX_KNOWN_VECTORS];
  int number_count, vector_count;
  uint64_t last_key; /* see references.c */

  /* Eight flags share a byte, which stands where the first of them does. */
  int flag_count;
  int flag_offset; /* when writing */
  uint8_t flags;   /* when reading */
};

/* From here on, the archive packs its numbers. */
void sf_begin_packing(sf_archive *archive, sf_packing *packing);
vec3 sf_pass_packed_vector(sf_archive *archive, vec3 vector);

#endif
