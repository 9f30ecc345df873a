/* A 64-bit hash for telling data apart. It guards against accidents, not against forgery. */
#ifndef SF_DIGEST_H
#define SF_DIGEST_H

#include "world/vector.h"

#include <string.h>

/* Each step can be undone, so a change to any one word always changes the result. */
static inline uint64_t sf_digest(uint64_t digest, uint64_t word) {
  digest = (digest ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  return digest ^ (digest >> 32);
}

static inline uint64_t sf_digest_number(uint64_t digest, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return sf_digest(digest, bits);
}

static inline uint64_t sf_digest_vector(uint64_t digest, vec3 v) {
  return sf_digest_number(sf_digest_number(sf_digest_number(digest, v.x), v.y), v.z);
}

#endif
