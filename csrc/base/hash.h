/* A 64-bit hash for telling data apart. It guards against accidents, not against forgery. */
#ifndef SF_BASE_HASH_H
#define SF_BASE_HASH_H

#include "base/vector.h"

#include <stdint.h>
#include <string.h>

/* Each step can be undone, so a change to any one word always changes the result. */
static inline uint64_t sf_hash(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ (hash >> 32);
}

static inline uint64_t sf_hash_number(uint64_t hash, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return sf_hash(hash, bits);
}

static inline uint64_t sf_hash_vector(uint64_t hash, vec3 v) {
  return sf_hash_number(sf_hash_number(sf_hash_number(hash, v.x), v.y), v.z);
}

#endif
