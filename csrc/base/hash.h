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

/* Games make rotations with `sin` and `cos`, whose last bits differ between systems, so those are left out.
 * The products are the same for a quaternion and its negative. */
static inline uint64_t sf_hash_rotation(uint64_t hash, quat q) {
  const double STEPS = 0x1p20, parts[] = {q.x, q.y, q.z, q.w};
  for (int i = 0; i < 4; i++) {
    for (int j = i; j < 4; j++) {
      hash = sf_hash(hash, (uint64_t)(int64_t)floor(parts[i] * parts[j] * STEPS + 0.5));
    }
  }
  return hash;
}

#endif
