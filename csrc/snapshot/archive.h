/* A stream of little-endian bytes. Each "pass" writes a value or reads it, as the archive was opened, so one
 * routine describes a format in both directions. After the first problem nothing more is read. */
#ifndef SF_SNAPSHOT_ARCHIVE_H
#define SF_SNAPSHOT_ARCHIVE_H

#include "base/array.h"

#include <stdint.h>
#include <string.h>

typedef SF_ARRAY(uint8_t) sf_bytes;

typedef struct sf_archive {
  sf_bytes *out;           /* when writing */
  const uint8_t *at, *end; /* when reading */
  const char *problem;     /* the first one, as a phrase for an error message */
  uint32_t version;        /* of the format; an old one is only ever read */
} sf_archive;

extern const char SF_ARCHIVE_NO_MEMORY[];

/* Starts a snapshot, in place of what `out` held. */
sf_archive sf_archive_begin(sf_bytes *out);
/* Fills in its checksum. */
void sf_archive_seal(sf_archive *archive);
/* Checks the header and the checksum. */
sf_archive sf_archive_open(const char *bytes, size_t size);
uint64_t sf_checksum(const uint8_t *bytes, size_t size);

static inline bool sf_is_reading(const sf_archive *archive) {
  return archive->out == NULL;
}

static inline void sf_archive_refuse(sf_archive *archive, const char *problem) {
  archive->problem = archive->problem != NULL ? archive->problem : problem;
  archive->at = archive->end;
}

/* This checks only when reading. */
static inline void sf_archive_require(sf_archive *archive, bool condition, const char *problem) {
  if (sf_is_reading(archive) && !condition) {
    sf_archive_refuse(archive, problem);
  }
}

/* The next bytes to read, or NULL. */
static inline const uint8_t *sf_archive_take(sf_archive *archive, size_t size) {
  if (size > (size_t)(archive->end - archive->at)) {
    sf_archive_refuse(archive, "it is cut short");
    return NULL;
  }
  archive->at += size;
  return archive->at - size;
}

/* Room for the next bytes to write, or NULL. */
static inline uint8_t *sf_archive_room(sf_archive *archive, size_t size) {
  sf_bytes *out = archive->out;
  if (size > INT32_MAX / 2 || !sf_array_reserve(out, out->count + (int)size)) {
    sf_archive_refuse(archive, SF_ARCHIVE_NO_MEMORY);
    return NULL;
  }
  out->count += (int)size;
  return out->items + out->count - size;
}

/* Copies a number to or from little-endian order. Compilers see that this is one move. */
static inline void sf_copy_little_endian(void *to, const void *from, size_t size) {
  const uint16_t one = 1;
  if (*(const uint8_t *)&one == 1) {
    memcpy(to, from, size);
    return;
  }
  for (size_t i = 0; i < size; i++) {
    ((uint8_t *)to)[i] = ((const uint8_t *)from)[size - 1 - i];
  }
}

/* An integer or a double. One that cannot be read is zero. */
static inline void sf_pass(sf_archive *archive, void *number, size_t size) {
  if (sf_is_reading(archive)) {
    static const uint8_t ZERO[sizeof(uint64_t)];
    const uint8_t *bytes = sf_archive_take(archive, size);
    sf_copy_little_endian(number, bytes != NULL ? bytes : ZERO, size);
  } else {
    uint8_t *room = sf_archive_room(archive, size);
    if (room != NULL) {
      sf_copy_little_endian(room, number, size);
    }
  }
}

static inline uint32_t sf_pass_u32(sf_archive *archive, uint32_t value) {
  sf_pass(archive, &value, sizeof value);
  return value;
}

static inline uint64_t sf_pass_u64(sf_archive *archive, uint64_t value) {
  sf_pass(archive, &value, sizeof value);
  return value;
}

/* One byte, less than `count`. */
static inline int sf_pass_choice(sf_archive *archive, int choice, int count) {
  uint8_t byte = (uint8_t)choice;
  sf_pass(archive, &byte, sizeof byte);
  sf_archive_require(archive, byte < count, "a flag or a choice is out of range");
  return byte < count ? byte : 0;
}

static inline void sf_pass_flag(sf_archive *archive, bool *flag) {
  *flag = sf_pass_choice(archive, *flag, 2) != 0;
}

static inline void sf_pass_number(sf_archive *archive, double *number, double low, double high) {
  sf_pass(archive, number, sizeof *number);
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
