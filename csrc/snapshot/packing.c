#include "snapshot/packing.h"

#include <float.h>

/* A number's first byte is twice the index of a guess, plus 1 for the negative of that. The first guesses are
 * the known numbers, which are exact. The others complete a unit vector, and a distance follows them. */
enum { GUESS_COUNT = SF_MAX_KNOWN_NUMBERS + SF_RECENT_NUMBERS };
/* Or it is one of these, and the number follows. */
enum { NEW_FLOAT = 2 * GUESS_COUNT, NEW_DOUBLE };
_Static_assert(NEW_DOUBLE + 1 == SF_NUMBER_CODES, "the count of codes is wrong");

/* A vector's first byte is the index of a known vector; or NEAR_VECTOR plus that index, if the distances from
 * it follow; or NEW_VECTOR, if its numbers follow. */
enum { NEAR_VECTOR = SF_MAX_KNOWN_VECTORS, NEW_VECTOR = 2 * SF_MAX_KNOWN_VECTORS };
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

/* ---- Numbers that are near a guess ---- */

static uint64_t bits_of(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

/* How many doubles lie from one to the other: 0, 1, 2... stand for 0, -1, 1... So near numbers give a small
 * one. */
static uint64_t distance(double from, double to) {
  uint64_t difference = bits_of(to) - bits_of(from);
  return difference >> (INTEGER_BITS - 1) != 0 ? ~(difference << 1U) : difference << 1U;
}

static double pass_near(sf_archive *archive, double guess, double number) {
  uint64_t passed = sf_pass_packed_integer(archive, distance(guess, number));
  uint64_t bits = bits_of(guess) + (passed % 2 != 0 ? ~(passed >> 1U) : passed >> 1U);
  memcpy(&number, &bits, sizeof number);
  return number;
}

static int size_near(double guess, double number) {
  int size = 1;
  for (uint64_t rest = distance(guess, number); rest >= MORE; rest >>= DIGIT_BITS) {
    size++;
  }
  return size;
}

/* ---- Numbers ---- */

typedef struct choice {
  int code, size; /* the size is of what follows the code */
} choice;

/* The last part of a unit vector or quaternion whose other parts are the `count` latest numbers. */
static double completion(const sf_packing *packing, int count) {
  double rest = 1;
  for (int i = 0; i < count; i++) {
    rest -= packing->recent[i] * packing->recent[i];
  }
  return rest > 0 ? sqrt(rest) : 0;
}

static choice choose_for_number(const sf_packing *packing, double value) {
  for (int i = 0; i < packing->number_count; i++) {
    if (fabs(packing->numbers[i]) == fabs(value)) {
      return (choice){2 * i + (bits_of(packing->numbers[i]) != bits_of(value)), 0};
    }
  }
  bool is_float = fabs(value) <= FLT_MAX && (double)(float)value == value;
  choice best = is_float ? (choice){NEW_FLOAT, sizeof(float)} : (choice){NEW_DOUBLE, sizeof(double)};
  for (int i = 0; i < SF_RECENT_NUMBERS; i++) {
    int size = size_near(completion(packing, i + 1), fabs(value));
    best = size < best.size ? (choice){2 * (SF_MAX_KNOWN_NUMBERS + i) + (value < 0), size} : best;
  }
  return best;
}

static void learn(sf_packing *packing, double number) {
  if (packing->number_count < SF_MAX_KNOWN_NUMBERS) {
    packing->numbers[packing->number_count++] = number;
  }
}

static void note_recent(sf_packing *packing, double number) {
  memmove(packing->recent + 1, packing->recent, sizeof packing->recent - sizeof number);
  packing->recent[0] = number;
}

static double pass_new_number(sf_archive *archive, int code, double value) {
  if (code == NEW_DOUBLE) {
    sf_pass(archive, &value, sizeof value);
    return value;
  }
  if (code == NEW_FLOAT) {
    float single = sf_is_reading(archive) ? 0 : (float)value;
    sf_pass(archive, &single, sizeof single);
    return single;
  }
  double size =
      pass_near(archive, completion(archive->packing, code / 2 - SF_MAX_KNOWN_NUMBERS + 1), fabs(value));
  return code % 2 == 0 ? size : -size;
}

int sf_code_for_number(const sf_archive *archive, double value) {
  return sf_is_reading(archive) ? 0 : choose_for_number(archive->packing, value).code;
}

double sf_pass_number_after_code(sf_archive *archive, int code, double value) {
  sf_packing *packing = archive->packing;
  if (code / 2 < SF_MAX_KNOWN_NUMBERS) {
    sf_archive_require(archive, code / 2 < packing->number_count,
                       "it repeats a number that it does not have");
    value = code % 2 == 0 ? packing->numbers[code / 2] : -packing->numbers[code / 2];
  } else {
    value = pass_new_number(archive, code, value);
    learn(packing, value);
  }
  note_recent(packing, value);
  return value;
}

double sf_pass_packed_double(sf_archive *archive, double value) {
  int code = sf_pass_choice(archive, sf_code_for_number(archive, value), SF_NUMBER_CODES);
  return sf_pass_number_after_code(archive, code, value);
}

/* ---- Vectors ---- */

/* The code that takes the fewest bytes. */
static int code_for_vector(const sf_packing *packing, vec3 v) {
  int best = NEW_VECTOR, least = 3;
  least += choose_for_number(packing, v.x).size + choose_for_number(packing, v.y).size;
  least += (int)sf_min(choose_for_number(packing, v.z).size,
                       size_near(sqrt(fabs(1 - v.x * v.x - v.y * v.y)), fabs(v.z)));
  for (int i = 0; i < packing->vector_count; i++) {
    vec3 known = packing->vectors[i];
    if ((distance(known.x, v.x) | distance(known.y, v.y) | distance(known.z, v.z)) == 0) {
      return i;
    }
    int size = size_near(known.x, v.x) + size_near(known.y, v.y) + size_near(known.z, v.z);
    if (size < least) {
      best = NEAR_VECTOR + i;
      least = size;
    }
  }
  return best;
}

static double pass_component(sf_archive *archive, int code, double known, double value) {
  if (code == NEW_VECTOR) {
    return sf_pass_packed_double(archive, value);
  }
  value = pass_near(archive, known, value);
  if (value != known) {
    learn(archive->packing, value);
  }
  return value;
}

void sf_expect_vector(const sf_archive *archive, vec3 vector) {
  sf_packing *packing = archive->packing;
  if (packing->vector_count < SF_MAX_KNOWN_VECTORS) {
    packing->vectors[packing->vector_count++] = vector;
  }
}

vec3 sf_pass_packed_vector(sf_archive *archive, vec3 vector) {
  sf_packing *packing = archive->packing;
  int code =
      sf_pass_choice(archive, sf_is_reading(archive) ? 0 : code_for_vector(packing, vector), NEW_VECTOR + 1);
  int index = code % SF_MAX_KNOWN_VECTORS;
  sf_archive_require(archive, index < packing->vector_count, "it repeats a vector that it does not have");
  vec3 known = packing->vectors[index];
  if (code < NEAR_VECTOR) {
    return known;
  }
  vector.x = pass_component(archive, code, known.x, vector.x);
  vector.y = pass_component(archive, code, known.y, vector.y);
  vector.z = pass_component(archive, code, known.z, vector.z);
  sf_expect_vector(archive, vector);
  return vector;
}
