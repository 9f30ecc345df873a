/* Passes numbers, flags and strings: at their full size, or in their short forms if the archive packs them.
 */
#ifndef SF_SNAPSHOT_NUMBERS_H
#define SF_SNAPSHOT_NUMBERS_H

#include "snapshot/packing.h"

static inline uint32_t sf_pass_u32(sf_archive *archive, uint32_t value) {
  if (archive->packing != NULL) {
    uint64_t wide = sf_pass_packed_integer(archive, value);
    sf_archive_require(archive, wide <= UINT32_MAX, "a number is out of range");
    return (uint32_t)wide;
  }
  sf_pass(archive, &value, sizeof value);
  return value;
}

static inline uint64_t sf_pass_u64(sf_archive *archive, uint64_t value) {
  if (archive->packing != NULL) {
    return sf_pass_packed_integer(archive, value);
  }
  sf_pass(archive, &value, sizeof value);
  return value;
}

static inline void sf_pass_double(sf_archive *archive, double *number) {
  if (archive->packing != NULL) {
    *number = sf_pass_packed_double(archive, *number);
  } else {
    sf_pass(archive, number, sizeof *number);
  }
}

static inline void sf_pass_flag(sf_archive *archive, bool *flag) {
  *flag =
      archive->packing != NULL ? sf_pass_packed_flag(archive, *flag) : sf_pass_choice(archive, *flag, 2) != 0;
}

static inline void sf_pass_number(sf_archive *archive, double *number, double low, double high) {
  sf_pass_double(archive, number);
  sf_archive_require(archive, *number >= low && *number <= high, "a number is out of range");
}

/* The length of a list whose items take a byte or more each. */
static inline int sf_pass_count(sf_archive *archive, int count) {
  uint32_t passed = sf_pass_u32(archive, (uint32_t)count);
  sf_archive_require(archive, !sf_is_reading(archive) || passed <= (size_t)(archive->end - archive->at),
                     "it is cut short");
  return archive->problem == NULL ? (int)passed : 0;
}

/* A length and then the bytes. Returns them, or "" if they cannot be read. */
static inline const char *sf_pass_string(sf_archive *archive, const char *text, size_t *length) {
  if (sf_is_reading(archive)) {
    *length = (size_t)sf_pass_count(archive, 0);
    return *length > 0 ? (const char *)sf_archive_take(archive, *length) : "";
  }
  sf_pass_u32(archive, (uint32_t)*length);
  uint8_t *room = *length > 0 ? sf_archive_room(archive, *length) : NULL;
  if (room != NULL) {
    memcpy(room, text, *length);
  }
  return text;
}

#endif
