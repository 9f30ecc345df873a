#include "snapshot/object_table.h"

#include "controller/body.h"

#include <stdio.h>

/* In a snapshot, a row's type is an sf_type or this. */
enum { TYPE_CHARACTER = SF_TYPE_COUNT };

static bool add_own_row(sf_rows *rows, sf_object *object, int *character_count) {
  sf_row *row = sf_array_push(rows);
  if (row != NULL) {
    *row = (sf_row){.type = object->type,
                    .is_character = object->type == SF_CONTROLLER && sf_as_controller(object)->is_character,
                    .id = object->game_id,
                    .shape = (uint32_t)object->shape_hash,
                    .age = object->id,
                    .object = object,
                    .character = *character_count};
    *character_count += row->is_character;
  }
  return row != NULL;
}

bool sf_list_own_objects(sf_object_table *table, sf_world *world, const sf_ref_list *with_id) {
  bool has_memory = true;
  int character_count = 0;
  table->own.count = 0;
  for (int i = 0; with_id != NULL && i < with_id->count; i++) {
    has_memory &= add_own_row(&table->own, sf_world_find(world, with_id->items[i]), &character_count);
  }
  for (int type = SF_KINEMATIC; type < SF_TYPE_COUNT; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      has_memory &= add_own_row(&table->own, object, &character_count);
    }
  }
  return has_memory;
}

void sf_free_object_table(sf_object_table *table) {
  free(table->own.items);
  free(table->saved.items);
}

/* The first row that does not come before one of this type and age. */
static int search_rows(const sf_rows *rows, sf_type type, uint64_t age) {
  int low = 0, high = rows->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    const sf_row *row = &rows->items[middle];
    if (row->type < type || (row->type == type && row->age < age)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

int sf_find_own_row(const sf_object_table *table, uint64_t age) {
  for (int type = SF_TYPE_COUNT - 1; type >= 0; type--) {
    int index = search_rows(&table->own, (sf_type)type, age);
    if (index < table->own.count && table->own.items[index].age == age) {
      return index;
    }
  }
  return -1;
}

static void pass_game_id(sf_archive *archive, sf_game_id *id) {
  id->kind = (sf_id_kind)sf_pass_choice(archive, (int)id->kind, SF_ID_KIND_COUNT);
  if (id->kind == SF_INTEGER_ID) {
    sf_pass(archive, &id->integer, sizeof id->integer);
  } else if (id->kind == SF_STRING_ID) {
    id->text = sf_pass_string(archive, id->text, &id->length);
    sf_archive_require(archive, id->length <= SF_MAX_ID_LENGTH, "an id is too long");
  }
}

static void pass_row(sf_archive *archive, sf_row *row) {
  sf_name_field(archive, "type");
  int type = sf_pass_choice(archive, row->is_character ? TYPE_CHARACTER : (int)row->type, TYPE_CHARACTER + 1);
  row->is_character = type == TYPE_CHARACTER;
  row->type = row->is_character ? SF_CONTROLLER : (sf_type)type;
  sf_name_field(archive, "id");
  pass_game_id(archive, &row->id);
  sf_name_field(archive, "shape");
  row->shape = sf_pass_u32(archive, row->shape);
}

void sf_write_object_table(sf_archive *archive, const sf_object_table *table, const sf_world *world,
                           const sf_level_index *level) {
  const sf_rows *rows = &table->own;
  sf_pass_u64(archive, world->objects_hash);
  sf_pass_count(archive, rows->count);
  for (int i = 0; i < rows->count; i++) {
    sf_pass_u32(archive, (uint32_t)rows->items[i].age);
  }
  sf_level_digest digest = level->digest;
  sf_pass_level_digest(archive, &digest);
  for (int i = 0; i < rows->count; i++) {
    pass_row(archive, &rows->items[i]);
  }
}

void sf_skip_history(sf_archive *archive) {
  sf_pass_u64(archive, 0);
  sf_archive_take(archive, (size_t)sf_pass_count(archive, 0) * sizeof(uint32_t));
}

void sf_read_object_table(sf_archive *archive, sf_object_table *table) {
  sf_rows *rows = &table->saved;
  sf_archive history = *archive;
  sf_skip_history(archive);
  table->saved_history = sf_pass_u64(&history, 0);
  int count = sf_pass_count(&history, 0);
  sf_pass_level_digest(archive, &table->saved_level);
  /* Memory is taken row by row, so that a false count cannot ask for much. */
  for (rows->count = 0; rows->count < count && archive->problem == NULL;) {
    sf_row row = {.age = sf_pass_u32(&history, 0)};
    sf_name_row(archive, rows->count);
    pass_row(archive, &row);
    sf_archive_require(archive, rows->count == 0 || rows->items[rows->count - 1].type <= row.type,
                       "its objects are out of order");
    sf_archive_require(archive, sf_array_reserve(rows, rows->count + 1), SF_ARCHIVE_NO_MEMORY);
    if (archive->problem == NULL) {
      rows->items[rows->count++] = row;
    }
  }
}

int sf_count_rows_like(const sf_rows *rows, int count, const sf_row *row) {
  int alike = 0;
  for (int i = 0; i < count; i++) {
    alike += rows->items[i].type == row->type && rows->items[i].is_character == row->is_character;
  }
  return alike;
}

const char *sf_describe_row(const sf_rows *rows, int index, char text[SF_ROW_DESCRIPTION_SIZE]) {
  static const char *const NOUNS[] = {"static collider", "kinematic collider", "dynamic collider",
                                      "controller"};
  if (index >= rows->count) {
    (void)snprintf(text, SF_ROW_DESCRIPTION_SIZE, "static collider %d of those with no id",
                   index - rows->count + 1);
    return text;
  }
  const sf_row *row = &rows->items[index];
  const char *noun = row->is_character ? "character" : NOUNS[row->type];
  if (row->id.kind != SF_NO_ID) {
    char id[SF_ID_DESCRIPTION_SIZE];
    (void)snprintf(text, SF_ROW_DESCRIPTION_SIZE,
                   row->id.kind == SF_STRING_ID ? "the %s %s" : "the %s with the id %s", noun,
                   sf_describe_game_id(&row->id, id));
    return text;
  }
  int number = sf_count_rows_like(rows, index, row) + 1;
  (void)snprintf(text, SF_ROW_DESCRIPTION_SIZE, "%s %d", noun, number);
  return text;
}
