/* Writes a Lua table as bytes, with its entries sorted by key. */
#include "binding/snapshot/table_write.h"

#include "binding/snapshot/value.h"

#include <stdio.h>

/* Up to this many entries, sorting by insertion is quicker than qsort. */
enum { FEW_ENTRIES = 24 };
enum { STACK_PER_TABLE_WRITTEN = 6 };

typedef struct table_writer {
  sf_codec *codec;
  sf_archive *archive;
  int byte_limit;
  sf_bad_key bad_key;
} table_writer;

static void refuse(table_writer *writer, const sf_value *key, const char *problem) {
  if (writer->archive->problem == NULL) {
    bool is_named = key != NULL && key->tag == SF_TAG_STRING;
    (void)snprintf(writer->bad_key.text, sizeof writer->bad_key.text, "%s", is_named ? key->text : "");
    sf_archive_refuse(writer->archive, problem);
  }
}

/* Adds the key and the value on top of the stack to the codec's entries. A value that is a table waits in
 * `tables_seen` until the entries are sorted, under the negative of its `bits`. */
static void gather_entry(table_writer *writer, sf_role role) {
  sf_codec *codec = writer->codec;
  lua_State *L = codec->L;
  sf_entry entry = {sf_key_at(L, -2), sf_value_at(L, -1)};
  if (!sf_is_saved(&entry, role)) {
    if (role == SF_ROLE_STATE) {
      refuse(writer, &entry.key,
             "may hold only numbers, strings, booleans and tables that have no metatable");
    }
    return;
  }
  sf_entry *place = sf_array_push(&codec->entries);
  if (place == NULL) {
    refuse(writer, NULL, SF_ARCHIVE_NO_MEMORY);
    return;
  }
  *place = entry;
  if (entry.value.tag == SF_TAG_TABLE) {
    place->value.bits = (uint64_t)codec->entries.count;
    lua_pushvalue(L, -1);
    lua_rawseti(L, codec->tables_seen, -codec->entries.count);
  }
}

static void sort_entries(sf_entry *entries, int count) {
  if (count > FEW_ENTRIES) {
    qsort(entries, (size_t)count, sizeof *entries, sf_compare_entries);
    return;
  }
  for (int i = 1; i < count; i++) {
    sf_entry entry = entries[i];
    int j = i;
    for (; j > 0 && sf_compare_entries(&entry, &entries[j - 1]) < 0; j--) {
      entries[j] = entries[j - 1];
    }
    entries[j] = entry;
  }
}

/* Returns the number of the table on top of the stack, or 0 if it is met for the first time. */
static int number_of_table(const sf_codec *codec) {
  lua_State *L = codec->L;
  for (int root = 0; root < SF_ROOT_TABLES; root++) {
    if (lua_rawequal(L, -1, codec->policy + root)) {
      return root + 1;
    }
  }
  lua_pushvalue(L, -1);
  lua_rawget(L, codec->tables_seen);
  int number = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return number;
}

static void write_entries(table_writer *writer, int table, sf_role role, int depth);

static void write_inner_table(table_writer *writer, const sf_entry *entry, sf_role role, int depth) {
  sf_codec *codec = writer->codec;
  sf_archive *archive = writer->archive;
  lua_State *L = codec->L;
  lua_rawgeti(L, codec->tables_seen, -(int)entry->value.bits);
  lua_pushboolean(L, 0);
  lua_rawseti(L, codec->tables_seen, -(int)entry->value.bits);
  int number = number_of_table(codec);
  sf_pass_value(archive, &(sf_value){number > 0 ? SF_TAG_SAME_TABLE : SF_TAG_TABLE, (uint64_t)number, ""});
  if (number == 0 && depth == SF_MAX_TABLE_DEPTH) {
    refuse(writer, &entry->key, "has tables nested too deeply");
  } else if (number == 0 && archive->problem == NULL) {
    luaL_checkstack(L, STACK_PER_TABLE_WRITTEN, NULL);
    sf_number_table(codec);
    write_entries(writer, lua_gettop(L), sf_role_within(role), depth + 1);
  }
  lua_pop(L, 1);
}

static void write_entries(table_writer *writer, int table, sf_role role, int depth) {
  sf_codec *codec = writer->codec;
  sf_archive *archive = writer->archive;
  lua_State *L = codec->L;
  int first = codec->entries.count;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    gather_entry(writer, role);
  }
  int count = codec->entries.count - first;
  if (count > 1) {
    sort_entries(codec->entries.items + first, count);
  }
  sf_pass_count(archive, count);
  for (int i = first; i < first + count; i++) {
    sf_entry entry = codec->entries.items[i];
    if (archive->out->count > writer->byte_limit) {
      refuse(writer, NULL, "takes more memory than is allowed");
      archive->out->count = 0;
    }
    sf_pass_value(archive, &entry.key);
    if (entry.value.tag == SF_TAG_TABLE) {
      write_inner_table(writer, &entry, role, depth);
    } else if (archive->problem == NULL) {
      sf_pass_value(archive, &entry.value);
    }
  }
  codec->entries.count = first;
}

sf_bad_key sf_write_table(sf_codec *codec, sf_archive *archive, int table, sf_role role, int byte_limit) {
  table_writer writer = {.codec = codec, .archive = archive, .byte_limit = byte_limit};
  write_entries(&writer, table, role, 0);
  return writer.bad_key;
}
