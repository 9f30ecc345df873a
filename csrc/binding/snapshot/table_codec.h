/* What writing, checking and reading Lua tables have in common.
 *
 * A table is written as a count and then its entries, sorted by key, so that equal data gives equal bytes.
 * The tables of one policy are numbered as they are met. One that is met again is written as its number,
 * so it is still one table after a restore. */
#ifndef SF_BINDING_SNAPSHOT_TABLE_CODEC_H
#define SF_BINDING_SNAPSHOT_TABLE_CODEC_H

#include "binding/snapshot/value.h"
#include "snapshot/object_table.h"

/* What a table is for, which decides what it may hold. */
typedef enum sf_role {
  SF_ROLE_STATE,  /* A policy's state. Anything but data is an error. */
  SF_ROLE_POLICY, /* Its settings are saved. Its name, its state and all that is not data are skipped. */
  SF_ROLE_INNER_SETTINGS, /* A table within a policy's settings. What is not data is skipped. */
  SF_ROLE_BUTTONS,        /* The keys are names, and each value is true. */
  SF_ROLE_AXES,           /* The keys are names, and each value is a number. */
} sf_role;

enum { SF_MAX_TABLE_DEPTH = 64 };
/* A policy is table 1 and its state is table 2. The tables within them get the numbers after these. */
enum { SF_ROOT_TABLES = 2 };

/* Scratch memory that is kept between calls. It lives in a userdata, so a Lua error leaks nothing. */
typedef struct sf_codec {
  lua_State *L;
  sf_bytes bytes;
  SF_ARRAY(sf_entry) entries; /* of the tables that are being written, for sorting */
  /* The stack index of a table that maps numbers to tables, and tables to numbers. Under negative keys it
   * holds the tables that wait to be written. */
  int tables_seen;
  int edits; /* the stack index of the list of edits; see edits.h */
  int edit_count, edits_made;
  sf_object_table objects;
  int policy;      /* The stack index of the policy whose tables are being numbered. Its state is next. */
  int table_count; /* the last number given */
} sf_codec;

/* Pushes the codec, its `tables_seen` and its `edits`, which must stay on the stack until it is returned. A
 * finaliser that needs a codec in the meantime gets another. */
sf_codec *sf_borrow_codec(lua_State *L);
void sf_return_codec(sf_codec *codec);

/* Starts on the policy at a stack index, whose state is at the next. */
void sf_begin_numbering(sf_codec *codec, int policy);
/* Gives the table on top of the stack the next number. */
void sf_number_table(sf_codec *codec);
/* Forgets the numbered tables, so that the codec does not keep them alive. */
void sf_end_numbering(sf_codec *codec);

static inline bool sf_is_name_or_state(const sf_value *key) {
  return sf_string_equals(key, "name") || sf_string_equals(key, "state");
}

/* Whether a snapshot holds this entry of a table with this role. */
static inline bool sf_is_saved(const sf_entry *entry, sf_role role) {
  return entry->key.tag < SF_TAG_TABLE && entry->value.tag != SF_TAG_UNSAVABLE &&
         !(role == SF_ROLE_POLICY && sf_is_name_or_state(&entry->key));
}

/* The role of a table that is a value in a table with this role. */
static inline sf_role sf_role_within(sf_role role) {
  return role == SF_ROLE_POLICY ? SF_ROLE_INNER_SETTINGS : role;
}

#endif
