#include "snapshot/archive.h"

/* The bytes "SFSN". */
#define MAGIC UINT32_C(0x4E534653)
/* The greatest prime below 2^32. */
#define MODULUS UINT64_C(4294967291)

enum { CHECKSUM_OFFSET = 8, HEADER_SIZE = 16, WORD = 4 };
/* The sums cannot overflow within this many bytes. */
enum { BYTES_PER_REDUCTION = 1 << 16 };

const char SF_ARCHIVE_NO_MEMORY[] = "not enough memory";

static uint32_t word_at(const uint8_t *bytes) {
  uint32_t word;
  sf_copy_little_endian(&word, bytes, sizeof word);
  return word;
}

/* Adler's two running sums, over 32-bit words. */
uint64_t sf_checksum(const uint8_t *bytes, size_t size) {
  uint64_t sum = 1, sum_of_sums = 0;
  size_t at = 0, whole = size - size % WORD;
  while (at < whole) {
    size_t stop = whole - at > BYTES_PER_REDUCTION ? at + BYTES_PER_REDUCTION : whole;
    for (; at < stop; at += WORD) {
      sum += word_at(bytes + at);
      sum_of_sums += sum;
    }
    sum %= MODULUS;
    sum_of_sums %= MODULUS;
  }
  if (at < size) {
    uint8_t padded[WORD] = {0};
    memcpy(padded, bytes + at, size - at);
    sum += word_at(padded);
    sum_of_sums += sum;
  }
  return (sum_of_sums % MODULUS) << 32 | sum % MODULUS;
}

/* Returns the checksum that it has read. */
static uint64_t pass_header(sf_archive *archive) {
  uint32_t magic = MAGIC;
  uint64_t checksum = 0;
  archive->version = SF_LATEST_VERSION;
  sf_pass(archive, &magic, sizeof magic);
  sf_archive_require(archive, magic == MAGIC, "it is not a surefoot snapshot");
  sf_pass(archive, &archive->version, sizeof archive->version);
  sf_archive_require(archive, archive->version >= 1 && archive->version <= SF_LATEST_VERSION,
                     "it is in a version of the format that this surefoot does not know");
  sf_pass(archive, &checksum, sizeof checksum);
  return checksum;
}

sf_archive sf_archive_begin(sf_bytes *out) {
  sf_archive archive = {.out = out};
  out->count = 0;
  pass_header(&archive);
  return archive;
}

void sf_archive_seal(sf_archive *archive) {
  if (archive->problem == NULL) {
    uint8_t *bytes = archive->out->items;
    uint64_t checksum = sf_checksum(bytes + HEADER_SIZE, (size_t)archive->out->count - HEADER_SIZE);
    sf_copy_little_endian(bytes + CHECKSUM_OFFSET, &checksum, sizeof checksum);
  }
}

sf_archive sf_archive_open(const char *bytes, size_t size) {
  sf_archive archive = {.at = (const uint8_t *)bytes, .end = (const uint8_t *)bytes + size};
  sf_archive_require(&archive, size <= INT32_MAX, "it is too long");
  uint64_t checksum = pass_header(&archive);
  sf_archive_require(&archive, checksum == sf_checksum(archive.at, (size_t)(archive.end - archive.at)),
                     "it is damaged: the checksum is wrong");
  return archive;
}

void sf_search_on(const sf_archive *archive) {
  sf_byte_search *search = archive->search;
  search->other_byte += archive->at - search->byte;
  search->byte = archive->at;
  while (search->byte < archive->end && search->other_byte < search->other_end &&
         *search->byte == *search->other_byte) {
    search->byte++;
    search->other_byte++;
  }
}
