/* The world finds keys in a hash table. Each bucket is a list of objects. */
#include "world/identity.h"

#include "base/hash.h"

#include <stdio.h>

#define KEY_MASK (((uint64_t)1 << SF_KEY_BITS) - 1)

enum { FIRST_BUCKET_COUNT = 16 };
/* Objects that are alike in every way are told apart by a count. A longer search would be slow, so further
 * ones get keys that hold only in worlds with the same history. */
enum { MAX_TWINS = 16 };

bool sf_game_ids_equal(const sf_game_id *a, const sf_game_id *b) {
  return a->kind == b->kind && a->integer == b->integer && a->length == b->length &&
         (a->length == 0 || memcmp(a->text, b->text, a->length) == 0);
}

const char *sf_describe_game_id(const sf_game_id *id, char text[SF_ID_DESCRIPTION_SIZE]) {
  enum { MAX_SHOWN = SF_ID_DESCRIPTION_SIZE - sizeof "\"\"" };
  if (id->kind == SF_STRING_ID) {
    (void)snprintf(text, SF_ID_DESCRIPTION_SIZE, "\"%.*s\"",
                   id->length < MAX_SHOWN ? (int)id->length : MAX_SHOWN, id->text);
  } else {
    (void)snprintf(text, SF_ID_DESCRIPTION_SIZE, "%.0f", (double)id->integer);
  }
  return text;
}

static uint64_t key_from(uint64_t hash) {
  uint64_t key = sf_hash(hash, 0) & KEY_MASK;
  return key != 0 ? key : 1;
}

static uint64_t key_for_id(const sf_game_id *id) {
  uint64_t hash = sf_hash(sf_hash(1, id->kind), (uint64_t)id->integer);
  for (size_t i = 0; i < id->length; i++) {
    hash = sf_hash(hash, (uint8_t)id->text[i]);
  }
  return key_from(hash);
}

static sf_object **bucket_for(const sf_world *world, uint64_t key) {
  return &world->buckets[key & (uint64_t)(world->bucket_count - 1)];
}

/* A NULL id matches any. */
static sf_object *find(const sf_world *world, uint64_t key, const sf_game_id *id) {
  sf_object *object = world->bucket_count > 0 ? *bucket_for(world, key) : NULL;
  while (object != NULL && (object->key != key || (id != NULL && !sf_game_ids_equal(&object->game_id, id)))) {
    object = object->next_in_bucket;
  }
  return object;
}

sf_object *sf_find_by_game_id(const sf_world *world, const sf_game_id *id) {
  return id->kind != SF_NO_ID ? find(world, key_for_id(id), id) : NULL;
}

sf_object *sf_find_by_key(const sf_world *world, uint64_t key) {
  return find(world, key, NULL);
}

void sf_list_key(sf_object *object) {
  sf_object **bucket = bucket_for(object->world, object->key);
  object->next_in_bucket = *bucket;
  *bucket = object;
}

void sf_unlist_key(sf_object *object) {
  sf_object **link = bucket_for(object->world, object->key);
  while (*link != object) {
    link = &(*link)->next_in_bucket;
  }
  *link = object->next_in_bucket;
}

static bool reserve_bucket(sf_world *world) {
  if (world->slots.count < world->bucket_count) {
    return true;
  }
  int count = world->bucket_count > 0 ? 2 * world->bucket_count : FIRST_BUCKET_COUNT;
  sf_object **buckets = (sf_object **)calloc((size_t)count, sizeof(sf_object *));
  if (buckets == NULL) {
    return false;
  }
  free((void *)world->buckets);
  world->buckets = buckets;
  world->bucket_count = count;
  for (int slot = 0; slot < world->slots.count; slot++) {
    if (world->slots.items[slot].object != NULL) {
      sf_list_key(world->slots.items[slot].object);
    }
  }
  return true;
}

bool sf_prepare_identity(sf_object *object) {
  sf_game_id *id = &object->game_id;
  if (!reserve_bucket(object->world)) {
    return false;
  }
  if (id->kind != SF_STRING_ID) {
    return true;
  }
  char *text = malloc(id->length + 1);
  id->text = text != NULL ? memcpy(text, id->text, id->length) : NULL;
  return text != NULL;
}

void sf_free_identity(sf_object *object) {
  free((void *)object->game_id.text);
}

void sf_choose_key(sf_object *object) {
  if (object->game_id.kind != SF_NO_ID) {
    object->key = key_for_id(&object->game_id);
    return;
  }
  uint64_t hash = sf_hash_vector(object->shape_hash, vec_add(object->state.pose.position, VEC_ZERO));
  for (uint64_t twin = 0; twin < MAX_TWINS; twin++) {
    object->key = key_from(sf_hash(hash, twin));
    if (sf_find_by_key(object->world, object->key) == NULL) {
      return;
    }
  }
  object->key = key_from(sf_hash(hash, MAX_TWINS + object->id));
}
