/* One Lua value as a snapshot holds it. A snapshot can hold only data: booleans, numbers, strings, and tables
 * of these that have no metatable. */
#ifndef SF_BINDING_SNAPSHOT_VALUE_H
#define SF_BINDING_SNAPSHOT_VALUE_H

#include "binding/values/compat.h"
#include "snapshot/numbers.h"

/* These numbers are part of the snapshot format. A key has one of those before SF_TAG_TABLE. */
typedef enum sf_tag {
  SF_TAG_FALSE,
  SF_TAG_TRUE,
  SF_TAG_INTEGER,
  SF_TAG_FLOAT,
  SF_TAG_STRING,
  SF_TAG_TABLE,      /* its entries follow */
  SF_TAG_SAME_TABLE, /* a table that came earlier, given by its number */
  SF_TAG_COUNT,
  SF_TAG_UNSAVABLE = SF_TAG_COUNT /* such as a function; it is never written */
} sf_tag;

typedef struct sf_value {
  sf_tag tag;
  uint64_t bits; /* a number's bits, a string's length, or a table's number */
  const char *text;
} sf_value;

typedef struct sf_entry {
  sf_value key, value;
} sf_entry;

/* Describes the value at a stack index. A string's text is not copied, so it lasts as long as the string. */
sf_value sf_value_at(lua_State *L, int index);
sf_value sf_key_at(lua_State *L, int index);

/* A table with a metatable is one of the game's objects, and not data. */
static inline bool sf_is_data_table(lua_State *L, int index) {
  bool is_table = lua_istable(L, index);
  if (is_table && lua_getmetatable(L, index)) {
    lua_pop(L, 1);
    return false;
  }
  return is_table;
}

static inline bool sf_string_equals(const sf_value *value, const char *text) {
  return value->tag == SF_TAG_STRING && value->bits == strlen(text) &&
         memcmp(value->text, text, strlen(text)) == 0;
}

/* Orders keys by tag, then by bits, then by text. */
static inline int sf_compare_keys(const sf_value *a, const sf_value *b) {
  if (a->tag != b->tag) {
    return a->tag < b->tag ? -1 : 1;
  }
  if (a->bits != b->bits) {
    return a->bits < b->bits ? -1 : 1;
  }
  return a->tag == SF_TAG_STRING ? memcmp(a->text, b->text, (size_t)a->bits) : 0;
}

static inline int sf_compare_entries(const void *a, const void *b) {
  return sf_compare_keys(&((const sf_entry *)a)->key, &((const sf_entry *)b)->key);
}

static inline void sf_pass_payload(sf_archive *archive, sf_value *value) {
  if (value->tag == SF_TAG_STRING) {
    size_t length = (size_t)value->bits;
    value->text = sf_pass_string(archive, value->text, &length);
    value->bits = length;
  } else if (value->tag == SF_TAG_INTEGER || value->tag == SF_TAG_FLOAT) {
    value->bits = sf_pass_u64(archive, value->bits);
  } else if (value->tag == SF_TAG_SAME_TABLE) {
    value->bits = sf_pass_u32(archive, (uint32_t)value->bits);
  }
}

void sf_pass_packed_value(sf_archive *archive, sf_value *value);

/* Writes or reads a tag and what goes with it, but not a table's entries. */
static inline void sf_pass_value(sf_archive *archive, sf_value *value) {
  if (archive->packing != NULL) {
    sf_pass_packed_value(archive, value);
  } else {
    value->tag = (sf_tag)sf_pass_choice(archive, (int)value->tag, SF_TAG_COUNT);
    sf_pass_payload(archive, value);
  }
}

static inline sf_value sf_read_value(sf_archive *archive) {
  sf_value value = {SF_TAG_FALSE, 0, NULL};
  sf_pass_value(archive, &value);
  return value;
}

static inline double sf_float_of(const sf_value *value) {
  double number;
  memcpy(&number, &value->bits, sizeof number);
  return number;
}

/* Whether a float is one that Lua 5.4 would turn into an integer as a key. */
static inline bool sf_is_whole(double number) {
  return number >= -0x1p63 && number < 0x1p63 && number == (double)(int64_t)number;
}

#endif
