#include "world/refs.h"

bool sf_ref_list_append(sf_ref_list *list, const sf_object *object) {
  if (list->count > 0 && list->items[list->count - 1].id == object->id) {
    return true;
  }
  sf_ref *entry = sf_array_push(list);
  if (entry != NULL) {
    *entry = sf_ref_to(object);
  }
  return entry != NULL;
}

static int compare_ids(const void *a, const void *b) {
  uint64_t first = ((const sf_ref *)a)->id, second = ((const sf_ref *)b)->id;
  return (first > second) - (first < second);
}

void sf_ref_list_sort(sf_ref_list *list) {
  sf_array_sort(list, compare_ids);
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (kept == 0 || list->items[kept - 1].id != list->items[i].id) {
      list->items[kept++] = list->items[i];
    }
  }
  list->count = kept;
}

bool sf_ref_list_has(const sf_ref_list *list, sf_ref ref) {
  return list->count > 0 && bsearch(&ref, list->items, (size_t)list->count, sizeof ref, compare_ids) != NULL;
}

void sf_ref_list_prune(sf_ref_list *list, const sf_world *world) {
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (sf_world_find(world, list->items[i]) != NULL) {
      list->items[kept++] = list->items[i];
    }
  }
  list->count = kept;
}
