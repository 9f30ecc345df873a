/* Checks that a table's bytes are ones that writing could have made, since a snapshot may be damaged. */
#include "binding/snapshot/table_check.h"

#include "base/ranges.h"
#include "binding/snapshot/value.h"

#include <math.h>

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

static void check_entries(table_checker *checker, sf_role role, int depth) {
  sf_archive *archive = checker->archive;
  sf_archive_require(archive, depth <= SF_MAX_TABLE_DEPTH, "its tables are nested too deeply");
  int count = sf_pass_count(archive, 0);
  sf_value last_key = {SF_TAG_FALSE, 0, NULL};
  for (int i = 0; i < count && archive->problem == NULL; i++) {
    sf_entry entry;
    entry.key = sf_read_value(archive);
    entry.value = sf_read_value(archive);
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
