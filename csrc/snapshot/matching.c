#include "snapshot/matching.h"

#include <stdio.h>

#define OTHER_OBJECTS "it is of a world with other objects: "

static const char ONLY_HERE[] = "is not in the snapshot", ONLY_SAVED[] = "is not in this world",
                  OTHER_SHAPE[] = "has another shape", OTHER_TYPE[] = "is of another type in the snapshot";

static bool refuse_row(sf_mismatch *mismatch, const sf_rows *rows, int index, const char *fault) {
  char description[SF_ROW_DESCRIPTION_SIZE];
  (void)snprintf(mismatch->text, sizeof mismatch->text, OTHER_OBJECTS "%s %s",
                 sf_describe_row(rows, index, description), fault);
  mismatch->object = sf_ref_to(rows->items[index].object);
  return false;
}

static bool match_level(const sf_object_table *table, const sf_world *world, const sf_level_index *level,
                        sf_mismatch *mismatch) {
  sf_level_range range;
  if (!sf_find_level_difference(level, world, &table->saved_level, &range)) {
    return true;
  }
  bool is_here = range.first < level->digest.count, is_one = range.first == range.last;
  mismatch->object = is_here && is_one ? level->without_id.items[range.first] : sf_ref_to(NULL);
  const char *fault = !is_here                                  ? ONLY_SAVED
                      : range.first == table->saved_level.count ? ONLY_HERE
                                                                : "has another shape or pose";
  if (is_one) {
    (void)snprintf(mismatch->text, sizeof mismatch->text,
                   OTHER_OBJECTS "of those with no id, static collider %.0f %s", range.first + 1.0, fault);
  } else {
    (void)snprintf(mismatch->text, sizeof mismatch->text,
                   OTHER_OBJECTS "of those with no id, several of the static colliders %.0f to %.0f differ",
                   range.first + 1.0, range.last + 1.0);
  }
  return false;
}

/* The first of this world's rows, from `start`, that has no id and does not come before this type. */
static int next_without_id(const sf_rows *own, int start, sf_type type) {
  while (start < own->count && (own->items[start].id.kind != SF_NO_ID || own->items[start].type < type)) {
    start++;
  }
  return start;
}

static bool match_row(sf_object_table *table, sf_row *row, int own_index, sf_mismatch *mismatch) {
  sf_row *own = &table->own.items[own_index];
  if (own->is_matched) {
    return refuse_row(mismatch, &table->own, own_index, "is in the snapshot twice");
  }
  if (own->type != row->type || own->is_character != row->is_character) {
    return refuse_row(mismatch, &table->own, own_index, OTHER_TYPE);
  }
  own->is_matched = true;
  row->object = own->object;
  row->character = own->character;
  row->has_other_shape = own->shape != row->shape;
  return !row->has_other_shape || row->id.kind != SF_NO_ID ||
         refuse_row(mismatch, &table->own, own_index, OTHER_SHAPE);
}

static bool match_rows(sf_object_table *table, const sf_world *world, bool needs_all, sf_mismatch *mismatch) {
  int next = 0;
  for (int i = 0; i < table->saved.count; i++) {
    sf_row *row = &table->saved.items[i];
    int own = -1;
    if (row->id.kind != SF_NO_ID) {
      const sf_object *object = sf_find_by_game_id(world, &row->id);
      own = object != NULL ? sf_find_own_row(table, object->id) : -1;
    } else {
      next = next_without_id(&table->own, next, row->type);
      own = next < table->own.count && table->own.items[next].type == row->type ? next++ : -1;
    }
    if (own < 0 && (needs_all || row->id.kind == SF_NO_ID)) {
      return refuse_row(mismatch, &table->saved, i, ONLY_SAVED);
    }
    if (own >= 0 && !match_row(table, row, own, mismatch)) {
      return false;
    }
  }
  for (int i = 0; i < table->own.count; i++) {
    const sf_row *own = &table->own.items[i];
    if (!own->is_matched && (needs_all || own->id.kind == SF_NO_ID)) {
      return refuse_row(mismatch, &table->own, i, ONLY_HERE);
    }
  }
  return true;
}

bool sf_match_by_id(sf_object_table *table, const sf_world *world, const sf_level_index *level,
                    sf_mismatch *mismatch) {
  return match_level(table, world, level, mismatch) && match_rows(table, world, false, mismatch);
}

bool sf_match_exactly(sf_object_table *table, const sf_world *world, const sf_level_index *level,
                      sf_mismatch *mismatch) {
  if (!match_level(table, world, level, mismatch) || !match_rows(table, world, true, mismatch)) {
    return false;
  }
  for (int i = 0; i < table->saved.count; i++) {
    const sf_row *row = &table->saved.items[i];
    if (row->has_other_shape || row->age != (uint32_t)row->object->id) {
      return refuse_row(mismatch, &table->saved, i,
                        row->has_other_shape ? OTHER_SHAPE : "was made at another point, so it needs byId");
    }
  }
  *mismatch = (sf_mismatch){OTHER_OBJECTS
                            "they are alike, but were made and destroyed in another order, so they need byId",
                            sf_ref_to(NULL)};
  return table->saved_history == world->objects_hash;
}
