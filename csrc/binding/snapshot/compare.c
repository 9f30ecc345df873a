/* Up to their first differing byte, two snapshots have the same layout. So it is enough to read one of them,
 * and to note what is being read at that byte. */
#include "binding/snapshot/compare.h"

#include "binding/snapshot/at_rest.h"
#include "binding/snapshot/characters.h"
#include "snapshot/snapshot.h"

static sf_archive open_argument(lua_State *L, int index) {
  size_t size;
  const char *bytes = luaL_checklstring(L, index, &size);
  sf_archive archive = sf_archive_open(bytes, size);
  sf_archive_require(&archive, archive.version >= 2,
                     "it is in version 1 of the format, which does not list its objects");
  return archive;
}

static void look_through(sf_codec *codec, sf_archive *archive) {
  sf_look_through_snapshot(&codec->objects, archive);
  sf_check_characters(
      &(sf_characters){codec, &codec->objects.saved, &(sf_hook_names){.count = 0}, .keeps_tuning = false},
      archive);
  sf_archive_require(archive, archive->at == archive->end, "it has bytes left over");
}

/* Whether the opposite table lacks a row: its id, or with no id, its place among those of its kind. */
static bool is_lone(const sf_rows *table, int index, const sf_rows *opposite) {
  if (index >= table->count) {
    return false;
  }
  const sf_row *row = &table->items[index];
  if (row->id.kind == SF_NO_ID) {
    return sf_count_rows_like(table, index, row) >= sf_count_rows_like(opposite, opposite->count, row);
  }
  for (int i = 0; i < opposite->count; i++) {
    if (sf_game_ids_equal(&row->id, &opposite->items[i].id)) {
      return false;
    }
  }
  return true;
}

/* Pushes false, the object, and its field; or nil for that if only one snapshot has the object. */
static int push_difference(lua_State *L, const sf_rows *rows, const sf_rows *others,
                           const sf_byte_search *search) {
  bool is_own_lone = search->row >= 0 && is_lone(rows, search->row, others);
  bool is_other_lone = search->row >= 0 && !is_own_lone && is_lone(others, search->row, rows);
  rows = is_other_lone ? others : rows;
  char description[SF_ROW_DESCRIPTION_SIZE];
  lua_pushboolean(L, 0);
  lua_pushstring(L, search->row >= 0 ? sf_describe_row(rows, search->row, description) : "the world");
  lua_pushstring(L, is_own_lone || is_other_lone ? NULL : search->field);
  return 3;
}

static int push_result(sf_codec *codec, sf_archive longer, sf_archive other) {
  lua_State *L = codec->L;
  sf_archive start = longer, other_table = other;
  sf_read_object_table(&other_table, &codec->objects);
  sf_rows other_rows = codec->objects.saved; /* No world is involved, so `own` is free to hold these. */
  codec->objects.saved = codec->objects.own;
  codec->objects.own = other_rows;
  sf_skip_history(&start);
  sf_skip_history(&other);
  sf_byte_search search = {start.at, other.at, other.end, .row = -1, .field = "objects"};
  start.search = longer.search = &search;
  sf_search_on(&start);
  look_through(codec, &longer);
  if (search.byte < longer.end) {
    return push_difference(L, &codec->objects.saved, &codec->objects.own, &search);
  }
  lua_pushboolean(L, 1);
  return 1;
}

int sf_hash_snapshot(lua_State *L) {
  sf_archive archive = open_argument(L, 1);
  sf_skip_history(&archive);
  if (archive.problem != NULL) {
    lua_pushnil(L);
    lua_pushfstring(L, "cannot read the snapshot: %s", archive.problem);
    return 2;
  }
  uint64_t checksum = sf_checksum(archive.at, (size_t)(archive.end - archive.at));
  char bytes[sizeof checksum];
  sf_copy_little_endian(bytes, &checksum, sizeof checksum);
  lua_pushlstring(L, bytes, sizeof bytes);
  return 1;
}

int sf_compare_snapshots(lua_State *L) {
  sf_archive archives[] = {open_argument(L, 1), open_argument(L, 2)};
  luaL_checkstack(L, SF_STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);
  int row_counts[2];
  for (int i = 0; i < 2; i++) {
    sf_archive trial = archives[i];
    look_through(codec, &trial);
    row_counts[i] = codec->objects.saved.count;
    if (trial.problem != NULL) {
      lua_pushnil(L);
      lua_pushfstring(L, "cannot read the %s snapshot: %s", i == 0 ? "first" : "second", trial.problem);
      sf_return_codec(codec);
      return 2;
    }
  }
  /* The one with more objects can name an object that the other lacks. */
  int longer = row_counts[1] > row_counts[0];
  int result_count = push_result(codec, archives[longer], archives[!longer]);
  sf_return_codec(codec);
  return result_count;
}
