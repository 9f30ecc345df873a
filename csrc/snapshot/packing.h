/* The short forms of numbers, for a character's state, which goes over a network. They lose no bit. Most of a
 * state's numbers and vectors are zero, or repeat an earlier one, and those take one byte. Others are near to
 * one that can be guessed, and take a few. */
#ifndef SF_SNAPSHOT_PACKING_H
#define SF_SNAPSHOT_PACKING_H

#include "base/vector.h"
#include "snapshot/archive.h"

enum { SF_MAX_KNOWN_NUMBERS = 60, SF_RECENT_NUMBERS = 3, SF_MAX_KNOWN_VECTORS = 64 };
/* A number's first byte is less than this. */
enum { SF_NUMBER_CODES = 128 };

struct sf_packing {
  double numbers[SF_MAX_KNOWN_NUMBERS];
  vec3 vectors[SF_MAX_KNOWN_VECTORS];
  int number_count, vector_count;
  double recent[SF_RECENT_NUMBERS]; /* the latest first */
  uint64_t last_key;                /* see references.c */

  /* Eight flags share a byte, which stands where the first of them does. */
  int flag_count;
  int flag_offset; /* when writing */
  uint8_t flags;   /* when reading */
};

/* From here on, the archive packs its numbers. */
void sf_begin_packing(sf_archive *archive, sf_packing *packing);
uint64_t sf_pass_packed_integer(sf_archive *archive, uint64_t value);
double sf_pass_packed_double(sf_archive *archive, double value);
bool sf_pass_packed_flag(sf_archive *archive, bool flag);
/* The two halves of sf_pass_packed_double, for a caller that has other uses for the first byte. */
int sf_code_for_number(const sf_archive *archive, double value);
double sf_pass_number_after_code(sf_archive *archive, int code, double value);
vec3 sf_pass_packed_vector(sf_archive *archive, vec3 vector);
/* Makes later vectors cheap that are near this one. The reader must work it out to the same bits as the
 * writer. */
void sf_expect_vector(const sf_archive *archive, vec3 vector);

#endif
