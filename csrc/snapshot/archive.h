/* A stream of little-endian bytes. Each "pass" writes a value or reads it, as the archive was opened, so one
 * routine describes a format in both directions. After the first problem nothing more is read. */
#ifndef SF_SNAPSHOT_ARCHIVE_H
#define SF_SNAPSHOT_ARCHIVE_H

#include "base/array.h"

#include <stdint.h>
#include <string.h>

enum { SF_LATEST_VERSION = 2 };

typedef SF_ARRAY(uint8_t) sf_bytes;

typedef struct sf_packing sf_packing;

enum { SF_KEY_PATH_SIZE = 128 };

/* Finds out, as a snapshot is read, what the first byte in which it differs from another one stands for. */
typedef struct sf_byte_search {
  const uint8_t *byte;                   /* the archive's end if there is none */
  const uint8_t *other_byte, *other_end; /* the same place in the other snapshot, and its end */
  int row;                               /* of its object, in the table of objects; or -1 */
  const char *field;                     /* it may point to `path` */
  char path[SF_KEY_PATH_SIZE];           /* of keys in Lua tables */
} sf_byte_search;

typedef struct sf_archive {
  sf_bytes *out;           /* when writing */
  const uint8_t *at, *end; /* when reading */
  const char *problem;     /* the first one, as a phrase for an error message */
  uint32_t version;        /* of the format; an old one is only ever read */
  sf_packing *packing;     /* if set, numbers take as few bytes as they can; see packing.h */
  sf_byte_search *search;  /* usually NULL */
} sf_archive;

extern const char SF_ARCHIVE_NO_MEMORY[];

/* Starts a snapshot, in place of what `out` held. */
sf_archive sf_archive_begin(sf_bytes *out);
/* Fills in its checksum. */
void sf_archive_seal(sf_archive *archive);
/* Checks the header and the checksum. */
sf_archive sf_archive_open(const char *bytes, size_t size);
uint64_t sf_checksum(const uint8_t *bytes, size_t size);

/* Moves the search to the first byte that differs, from where the archive is on. */
void sf_search_on(const sf_archive *archive);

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

static inline bool sf_is_searching(const sf_archive *archive) {
  return archive->search != NULL && archive->at <= archive->search->byte;
}

/* Says what the next bytes are, in words that a user knows. */
static inline void sf_name_field(const sf_archive *archive, const char *name) {
  if (sf_is_searching(archive)) {
    archive->search->field = name;
  }
}

static inline void sf_name_row(const sf_archive *archive, int row) {
  if (sf_is_searching(archive)) {
    archive->search->row = row;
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

/* A struct as it lies in memory. That is only for bytes that never leave the process. */
static inline void sf_pass_raw(sf_archive *archive, void *data, size_t size) {
  if (sf_is_reading(archive)) {
    const uint8_t *bytes = size > 0 ? sf_archive_take(archive, size) : NULL;
    if (bytes != NULL) {
      memcpy(data, bytes, size);
    }
  } else {
    uint8_t *room = size > 0 ? sf_archive_room(archive, size) : NULL;
    if (room != NULL) {
      memcpy(room, data, size);
    }
  }
}

/* One byte, less than `count`. */
static inline int sf_pass_choice(sf_archive *archive, int choice, int count) {
  uint8_t byte = (uint8_t)choice;
  sf_pass(archive, &byte, sizeof byte);
  sf_archive_require(archive, byte < count, "a flag or a choice is out of range");
  return byte < count ? byte : 0;
}

#endif
