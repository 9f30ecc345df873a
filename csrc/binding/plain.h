/* Plain Lua data as bytes: booleans, numbers, strings, and tables of these that have no metatable.
 * Keys are sorted, so equal data gives equal bytes. Within one policy, a table met twice stays one table. */
#ifndef SF_BINDING_PLAIN_H
#define SF_BINDING_PLAIN_H

#include "binding/check.h"
#include "snapshot/archive.h"

typedef enum sf_tag {
  SF_TAG_FALSE,
  SF_TAG_TRUE,
  SF_TAG_INTEGER,
  SF_TAG_FLOAT,
  SF_TAG_STRING,
  SF_TAG_TABLE,
  SF_TAG_SAME_TABLE,
  SF_TAG_COUNT,
  SF_TAG_NOT_PLAIN = SF_TAG_COUNT
} sf_tag;

typedef struct sf_value {
  sf_tag tag;
  uint64_t bits; /* a number's bits, a string's length, or a table's number */
  const char *text;
} sf_value;

typedef struct sf_entry {
  sf_value key, value;
} sf_entry;

/* What a table is for, which decides what it may hold. */
typedef enum sf_role {
  SF_ROLE_STATE,          /* only plain data */
  SF_ROLE_POLICY,         /* its name and state, and all that is not plain, are passed over */
  SF_ROLE_INNER_SETTINGS, /* what is not plain is passed over */
  SF_ROLE_BUTTONS,        /* names, each with true */
  SF_ROLE_AXES,           /* names, each with a number */
} sf_role;

enum { SF_MAX_NESTING = 64, SF_MAX_QUOTED_KEY = 40 };
/* A policy and its state are tables 1 and 2. Those within them are numbered as they are met. */
enum { SF_ROOT_TABLES = 2 };

/* Memory that is kept between calls. It is a userdata, so a Lua error leaks nothing. */
typedef struct sf_codec {
  lua_State *L;
  sf_bytes bytes;
  SF_ARRAY(sf_entry) entries;
  int byte_limit;
  int roots;  /* the stack index of the policy; its state is next */
  int ledger; /* the stack index of a table: numbers to tables and back, and below zero those yet to write */
  int numbered;                        /* the tables so far */
  char bad_key[SF_MAX_QUOTED_KEY + 1]; /* where writing met its problem */
} sf_codec;

/* Pushes the codec and its ledger. A finaliser that needs one meanwhile gets another. */
sf_codec *sf_borrow_codec(lua_State *L);
void sf_return_codec(sf_codec *codec);

/* For the policy at `roots`. Ending drops the ledger's hold on its tables. */
void sf_begin_numbering(sf_codec *codec, int roots);
void sf_end_numbering(sf_codec *codec);
/* Gives the table on top of the stack the next number. */
void sf_number_table(sf_codec *codec);

/* Runs no Lua code, not even a finaliser. */
void sf_write_table(sf_codec *codec, sf_archive *archive, int table, sf_role role);
/* Reads past a table without touching Lua. `numbered` counts the tables so far. */
void sf_check_table_bytes(sf_archive *archive, sf_role role, int *numbered);
/* Makes a table hold what was checked. It stays the same table; those within it are new. */
void sf_read_table(sf_codec *codec, sf_archive *archive, int table, sf_role role);

static inline bool sf_is_plain_table(lua_State *L, int index) {
  bool is_table = lua_istable(L, index);
  if (is_table && lua_getmetatable(L, index)) {
    lua_pop(L, 1);
    return false;
  }
  return is_table;
}

/* A string's text lasts as long as the string. */
sf_value sf_value_at(lua_State *L, int index);

static inline bool sf_is_word(const sf_value *value, const char *word) {
  return value->tag == SF_TAG_STRING && value->bits == strlen(word) &&
         memcmp(value->text, word, strlen(word)) == 0;
}

/* Whether a table with this role has the entry in its bytes. */
static inline bool sf_is_written(const sf_entry *entry, sf_role role) {
  return entry->key.tag < SF_TAG_TABLE && entry->value.tag != SF_TAG_NOT_PLAIN &&
         !(role == SF_ROLE_POLICY && (sf_is_word(&entry->key, "name") || sf_is_word(&entry->key, "state")));
}

static inline sf_role sf_role_within(sf_role role) {
  return role == SF_ROLE_POLICY ? SF_ROLE_INNER_SETTINGS : role;
}

/* By tag, then by bits, then by text. */
static inline int sf_compare_keys(const sf_value *a, const sf_value *b) {
  if (a->tag != b->tag) {
    return a->tag < b->tag ? -1 : 1;
  }
  if (a->bits != b->bits) {
    return a->bits < b->bits ? -1 : 1;
  }
  return a->tag == SF_TAG_STRING ? memcmp(a->text, b->text, (size_t)a->bits) : 0;
}

/* A tag and what goes with it, but not a table's entries. */
static inline void sf_pass_value(sf_archive *archive, sf_value *value) {
  value->tag = (sf_tag)sf_pass_choice(archive, (int)value->tag, SF_TAG_COUNT);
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
