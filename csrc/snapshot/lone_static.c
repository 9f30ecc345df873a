#include "snapshot/lone_static.h"

#include "snapshot/fields.h"

typedef struct static_list {
  sf_archive archive;
  int left;
} static_list;

static static_list open_list(const uint8_t *at, const uint8_t *end) {
  static_list list = {{.at = at, .end = end}, 0};
  list.left = sf_pass_count(&list.archive, 0);
  return list;
}

/* Returns the next collider's row, from 1, or 0 at the end. */
static uint32_t take_name(static_list *list) {
  if (list->left == 0) {
    return 0;
  }
  list->left--;
  uint32_t name = sf_pass_u32(&list->archive, 0);
  sf_pass_object_state(&list->archive, &(sf_object_state){.enabled = false});
  return name;
}

static int row_of(uint32_t name) {
  return name <= INT32_MAX ? (int)name - 1 : -1;
}

static bool has_name(static_list list, uint32_t name) {
  while (list.left > 0) {
    if (take_name(&list) == name) {
      return true;
    }
  }
  return false;
}

void sf_search_static_list(const sf_archive *archive) {
  sf_byte_search *search = archive->search;
  if (!sf_is_searching(archive) || search->byte == archive->end) {
    return;
  }
  static_list own = open_list(archive->at, archive->end),
              other = open_list(search->other_byte - (search->byte - archive->at), search->other_end);
  while (own.left > 0 || other.left > 0) {
    uint32_t name = take_name(&own), other_name = take_name(&other);
    if (name != other_name) {
      search->row = row_of(name == 0 || has_name(other, name) ? other_name : name);
      search->field = "placement";
      search->byte = archive->at - 1;
      return;
    }
  }
}

void sf_name_static(const sf_archive *archive) {
  if (sf_is_searching(archive)) {
    sf_name_row(archive, row_of(sf_pass_u32(&(sf_archive){.at = archive->at, .end = archive->end}, 0)));
  }
}
