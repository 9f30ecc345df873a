#include "snapshot/packing.h"

#include <float.h>

/* A number's first byte is one of these, or else twice the index of a known number, plus 1 for its negative. */
enum { NEW_FLOAT = 2 * SF_MAX_KNOWN_NUMBERS, NEW_DOUBLE, NUMBER_CODE_COUNT };
/* A vector's first byte is this, or else the index of a known vector. */
enum { NEW_VECTOR = SF_MAX_KNOWN_VECTORS };
/* Each byte of an integer holds this many bits of it, the lowest first. Its top bit says that more follow. */
enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, INTEGER_BITS = 64, FLAGS_PER_BYTE = 8 };

void sf_begin_packing(sf_archive *archive, sf_packing *packing) {
  *packing = (sf_packing){.numbers = {0, 1},
                          .number_count = 2,
                          .vectors = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                          .vector_count = 4};
  archive->packing = packing;
}

uint64_t sf_pass_packed_integer(sf_archive *archive, uint64_t value) {
  uint64_t passed = 0;
  for (int shift = 0; shift < INTEGER_BITS; shift += DIGIT_BITS) {
    uint64_t rest = value >> shift;
    uint8_t byte = (uint8_t)(rest < MORE ? rest : rest % MORE + MORE);
    sf_pass(archive, &byte, sizeof byte);
    passed |= (uint64_t)(byte % MORE) << shift;
    if (byte < MORE) {
      return passed;
    }
  }
  sf_archive_refuse(archive, "a number is too long");
  return 0;
}

bool sf_pass_packed_flag(sf_archive *archive, bool flag) {
  sf_packing *packing = archive->packing;
  unsigned bit = 1U << (unsigned)(packing->flag_count++ % FLAGS_PER_BYTE);
  if (bit == 1) {
    packing->flag_offset = sf_is_reading(archive) ? 0 : archive->out->count;
    packing->flags = 0;
    sf_pass(archive, &packing->flags, sizeof packing->flags);
  }
  if (sf_is_reading(archive)) {
    return (packing->flags & bit) != 0;
  }
  if (flag && archive->problem == NULL) {
    archive->out->items[packing->flag_offset] |= (uint8_t)bit;
  }
  return flag;
}

static bool has_same_bits(double a, double b) {
  return a == b && signbit(a) == signbit(b);
}

static int code_for_number(const sf_packing *packing, double value) {
  for (int i = 0; i < packing->number_count; i++) {
    if (fabs(packing->numbers[i]) == fabs(value)) {
      return 2 * i + !has_same_bits(packing->numbers[i], value);
    }
  }
  return fabs(value) <= FLT_MAX && (double)(float)value == value ? NEW_FLOAT : NEW_DOUBLE;
}

double sf_pass_packed_double(sf_archive *archive, double value) {
  sf_packing *packing = archive->packing;
  int code = sf_pass_choice(archive, sf_is_reading(archive) ? 0 : code_for_number(packing, value), NUMBER_CODE_COUNT);
  if (code < NEW_FLOAT) {
    sf_archive_require(archive, code / 2 < packing->number_count, "it repeats a number that it does not have");
    return code % 2 == 0 ? packing->numbers[code / 2] : -packing->numbers[code / 2];
  }
  if (code == NEW_FLOAT) {
    float single = sf_is_reading(archive) ? 0 : (float)value;
    sf_pass(archive, &single, sizeof single);
    value = single;
  } else {
    sf_pass(archive, &value, sizeof value);
  }
  if (packing->number_count < SF_MAX_KNOWN_NUMBERS) {
    packing->numbers[packing->number_count++] = value;
  }
  return value;
}

static int code_for_vector(const sf_packing *packing, vec3 v) {
  for (int i = 0; i < packing->vector_count; i++) {
    vec3 known = packing->vectors[i];
    if (has_same_bits(known.x, v.x) && has_same_bits(known.y, v.y) && has_same_bits(known.z, v.z)) {
      return i;
    }
  }
  return NEW_VECTOR;
}

vec3 sf_pass_packed_vector(sf_archive *archive, vec3 vector) {
  sf_packing *packing = archive->packing;
  int code = sf_pass_choice(archive, sf_is_reading(archive) ? 0 : code_for_vector(packing, vector), NEW_VECTOR + 1);
  if (code != NEW_VECTOR) {
    sf_archive_require(archive, code < packing->vector_count, "it repeats a vector that it does not have");
    return packing->vectors[code];
  }
  vector.x = sf_pass_packed_double(archive, vector.x);
  vector.y = sf_pass_packed_double(archive, vector.y);
  vector.z = sf_pass_packed_double(archive, vector.z);
  if (packing->vector_count < SF_MAX_KNOWN_VECTORS) {
    packing->vectors[packing->vector_count++] = vector;
  }
  return vector;
}
