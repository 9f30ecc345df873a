/* Checks that a table's bytes are ones that writing could have made, since a snapshot may be damaged. */
#include "binding/snapshot/table_check.h"

#include "base/ranges.h"
#include "binding/snapshot/value.h"
#include "binding/values/errors.h"

#include <math.h>
#include <stdio.h>

typedef struct table_checker {
  sf_archive *archive;
  const sf_hook_names *hooks;
  int table_count;
} table_checker;

/* NaN is no key in Lua, and a whole number is always written as an integer. */
static bool is_key(const sf_value *key) {
  return key->tag < SF_TAG_TABLE &&
         (key->tag != SF_TAG_FLOAT || !(isnan(sf_float_of(key)) || sf_is_whole(sf_float_of(key))));
}

static bool suits_role(const sf_entry *entry, sf_role role, const sf_hook_names *hooks) {
  const sf_value *value = &entry->value;
  switch (role) {
  case SF_ROLE_POLICY:
    /* No setting may take the place of a policy's name, state or hooks. */
    return !sf_is_name_or_state(&entry->key) && !sf_is_hook_name(hooks, &entry->key);
  case SF_ROLE_BUTTONS:
    return entry->key.tag == SF_TAG_STRING && value->tag == SF_TAG_TRUE;
  case SF_ROLE_AXES:
    return entry->key.tag == SF_TAG_STRING && value->tag == SF_TAG_FLOAT &&
           fabs(sf_float_of(value)) <= SF_MAX_LENGTH;
  default:
    return true;
  }
}

/* ---- Finding a difference ---- */

static double number_of(const sf_value *value) {
  int64_t integer;
  memcpy(&integer, &value->bits, sizeof integer);
  return value->tag == SF_TAG_INTEGER ? (double)integer
         : value->tag == SF_TAG_FLOAT ? sf_float_of(value)
                                      : NAN;
}

/* LuaJIT's 3.0 is no different from the 3 of Lua 5.4. `start` is where the value that has just been read
 * began. */
static void skip_if_same_number(const sf_archive *archive, const uint8_t *start, const sf_value *value) {
  const sf_byte_search *search = archive->search;
  if (search->byte == start) {
    sf_archive other = {.at = search->other_byte, .end = search->other_end};
    sf_value other_value = sf_read_value(&other);
    if (other.problem == NULL && archive->problem == NULL && number_of(value) == number_of(&other_value)) {
      sf_search_on(archive);
    }
  }
}

/* Puts a key after the first `length` bytes of the search's path. */
static void name_key(sf_byte_search *search, size_t length, const sf_value *key) {
  char *end = search->path + length;
  if (key->tag == SF_TAG_STRING) {
    (void)snprintf(end, sizeof search->path - length, ".%.*s",
                   key->bits < SF_MAX_QUOTED ? (int)key->bits : SF_MAX_QUOTED, key->text);
  } else if (key->tag == SF_TAG_INTEGER || key->tag == SF_TAG_FLOAT) {
    (void)snprintf(end, sizeof search->path - length, "[%.14g]", number_of(key));
  } else {
    (void)snprintf(end, sizeof search->path - length, "[%s]", key->tag == SF_TAG_TRUE ? "true" : "false");
  }
}

static sf_entry read_entry(sf_archive *archive, size_t path_length) {
  bool is_searching = sf_is_searching(archive);
  sf_entry entry;
  entry.key = sf_read_value(archive);
  const uint8_t *start = archive->at;
  entry.value = sf_read_value(archive);
  if (is_searching) {
    name_key(archive->search, path_length, &entry.key);
    skip_if_same_number(archive, start, &entry.value);
  }
  return entry;
}

/* ---- Checking ---- */

static void check_entries(table_checker *checker, sf_role role, int depth) {
  sf_archive *archive = checker->archive;
  size_t path_length = archive->search != NULL ? strlen(archive->search->path) : 0;
  sf_archive_require(archive, depth <= SF_MAX_TABLE_DEPTH, "its tables are nested too deeply");
  int count = sf_pass_count(archive, 0);
  sf_value last_key = {SF_TAG_FALSE, 0, NULL};
  for (int i = 0; i < count && archive->problem == NULL; i++) {
    sf_entry entry = read_entry(archive, path_length);
    bool is_in_order = i == 0 || sf_compare_keys(&last_key, &entry.key) < 0;
    sf_archive_require(archive, is_key(&entry.key) && is_in_order && suits_role(&entry, role, checker->hooks),
                       "a table has an entry that it cannot have");
    last_key = entry.key;
    if (entry.value.tag == SF_TAG_SAME_TABLE) {
      sf_archive_require(archive, entry.value.bits >= 1 && entry.value.bits <= (uint64_t)checker->table_count,
                         "it names a table that is not there");
    } else if (entry.value.tag == SF_TAG_TABLE) {
      checker->table_count++;
      check_entries(checker, sf_role_within(role), depth + 1);
    }
  }
}

int sf_check_table_bytes(sf_archive *archive, const sf_hook_names *hooks, sf_role role, int table_count) {
  table_checker checker = {archive, hooks, table_count};
  check_entries(&checker, role, 0);
  return checker.table_count;
}

void sf_name_table(const sf_archive *archive, const char *owner, size_t length, const char *suffix) {
  if (sf_is_searching(archive)) {
    sf_byte_search *search = archive->search;
    (void)snprintf(search->path, sizeof search->path, "%.*s%s",
                   length < SF_MAX_QUOTED ? (int)length : SF_MAX_QUOTED, owner, suffix);
    search->field = search->path;
  }
}
