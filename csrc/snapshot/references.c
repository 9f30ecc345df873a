#include "snapshot/references.h"

#include "snapshot/packing.h"

/* Any other number is a slot or a row, plus one. */
#define NAME_OF_NOTHING 0
#define NAME_OF_GONE UINT32_MAX

static const sf_ref GONE = {UINT64_MAX, SF_SLOT_OF_GONE}, MISSING = {UINT64_MAX, SF_SLOT_OF_MISSING};
static const char UNSUITABLE[] = "it names an object that is missing or of the wrong kind";

/* ---- By row or slot ---- */

static int compare_ages(const void *age, const void *ref) {
  uint64_t first = *(const uint64_t *)age, second = ((const sf_ref *)ref)->id;
  return (first > second) - (first < second);
}

static uint32_t name_for(const sf_references *names, uint64_t age) {
  const sf_ref_list *level = &names->level->without_id;
  if (age == 0) {
    return NAME_OF_NOTHING;
  }
  const sf_ref *found = level->count > 0
                            ? bsearch(&age, level->items, (size_t)level->count, sizeof *found, compare_ages)
                            : NULL;
  int index = found != NULL ? names->table->own.count + (int)(found - level->items)
                            : sf_find_own_row(names->table, age);
  return index >= 0 ? (uint32_t)index + 1 : NAME_OF_GONE;
}

static sf_ref in_slot(sf_archive *archive, const sf_world *world, uint32_t slot) {
  const sf_object *object = slot < (uint32_t)world->slots.count ? world->slots.items[slot].object : NULL;
  sf_archive_require(archive, object != NULL, UNSUITABLE);
  return sf_ref_to(object);
}

static sf_ref in_row(sf_archive *archive, const sf_references *names, uint32_t index, bool needs_same_shape) {
  const sf_rows *rows = &names->table->saved;
  if (index < (uint32_t)rows->count) {
    const sf_row *row = &rows->items[index];
    return row->object == NULL || (row->has_other_shape && needs_same_shape) ? MISSING
                                                                             : sf_ref_to(row->object);
  }
  index -= (uint32_t)rows->count;
  sf_archive_require(archive, index < names->table->saved_level.count, UNSUITABLE);
  return names->world != NULL && archive->problem == NULL ? names->level->without_id.items[index] : MISSING;
}

static sf_ref read_name(sf_archive *archive, const sf_references *names, bool needs_same_shape) {
  uint32_t name = sf_pass_u32(archive, 0);
  if (name == NAME_OF_NOTHING || name == NAME_OF_GONE) {
    return name == NAME_OF_GONE ? GONE : sf_ref_to(NULL);
  }
  return names->naming == SF_BY_SLOT ? in_slot(archive, names->world, name - 1)
                                     : in_row(archive, names, name - 1, needs_same_shape);
}

/* ---- By key ---- */

/* A body mostly names its ground, again and again. That is why there is a code for the last key. */
typedef enum key_code { KEY_OF_NOTHING, KEY_OF_GONE, KEY_AS_BEFORE, KEY_FOLLOWS, KEY_CODE_COUNT } key_code;

static sf_ref pass_key(sf_archive *archive, const sf_world *world, sf_ref ref) {
  const sf_object *object = sf_world_find(world, ref);
  uint64_t *last = &archive->packing->last_key;
  key_code code = ref.id == 0            ? KEY_OF_NOTHING
                  : object == NULL       ? KEY_OF_GONE
                  : object->key == *last ? KEY_AS_BEFORE
                                         : KEY_FOLLOWS;
  code = (key_code)sf_pass_choice(archive, (int)code, KEY_CODE_COUNT);
  if (code == KEY_OF_NOTHING || code == KEY_OF_GONE) {
    return code == KEY_OF_GONE ? GONE : sf_ref_to(NULL);
  }
  if (code == KEY_FOLLOWS) {
    *last = sf_pass_u64(archive, object != NULL ? object->key : 0);
  }
  object = sf_find_by_key(world, *last);
  return object != NULL ? sf_ref_to(object) : MISSING;
}

/* ---- Any ---- */

static bool suits(const sf_references *names, sf_ref ref, const sf_object *self, unsigned groups) {
  const sf_object *object = ref.id != 0 && ref.slot >= 0 ? sf_world_find(names->world, ref) : NULL;
  return object == NULL || (object != self && (groups & SF_BIT(object->group)) != 0);
}

void sf_pass_ref(sf_archive *archive, const sf_references *names, const sf_object *self, unsigned groups,
                 sf_ref *ref) {
  if (names->naming == SF_BY_KEY) {
    /* Two worlds may give one key to different objects, if they have no id. */
    sf_ref passed = pass_key(archive, names->world, *ref);
    *ref = !sf_is_reading(archive) ? *ref : suits(names, passed, self, groups) ? passed : MISSING;
  } else if (!sf_is_reading(archive)) {
    sf_pass_u32(archive, name_for(names, ref->id));
  } else {
    *ref = read_name(archive, names, true);
    sf_archive_require(archive, suits(names, *ref, self, groups), UNSUITABLE);
  }
}

sf_object *sf_pass_static(sf_archive *archive, const sf_references *names, sf_object *object) {
  if (!sf_is_reading(archive)) {
    sf_pass_u32(archive, name_for(names, object->id));
    return object;
  }
  sf_ref ref = read_name(archive, names, false);
  object = names->world != NULL ? sf_world_find(names->world, ref) : NULL;
  bool is_static = object != NULL && object->type == SF_STATIC;
  sf_archive_require(archive, is_static || sf_is_missing(ref), "its list of static colliders is wrong");
  return is_static ? object : NULL;
}

uint64_t sf_pass_age(sf_archive *archive, const sf_references *names, uint64_t age) {
  if (sf_is_reading(archive)) {
    return read_name(archive, names, true).id;
  }
  sf_pass_u32(archive, name_for(names, age));
  return age;
}
