#include "snapshot/level_index.h"

static uint32_t run_length(uint32_t count) {
  return count / SF_DIGEST_RUNS + (count % SF_DIGEST_RUNS != 0);
}

/* The digest of the world's colliders, as if it had `count` of them. */
static sf_level_digest digest_of(const sf_ref_list *colliders, const sf_world *world, uint32_t count) {
  sf_level_digest digest = {.count = count};
  uint32_t length = run_length(count);
  for (uint32_t i = 0; i < count && i < (uint32_t)colliders->count; i++) {
    uint32_t hash = (uint32_t)sf_world_find(world, colliders->items[i])->shape_hash;
    digest.sums[i / length] += hash;
    digest.weighted_sums[i / length] += hash * (i % length + 1);
  }
  return digest;
}

bool sf_update_level_index(sf_level_index *index, const sf_world *world) {
  if (index->statics_version == world->statics_version) {
    return true;
  }
  index->with_id.count = index->without_id.count = 0;
  for (const sf_object *object = world->first[SF_STATIC]; object != NULL; object = object->next) {
    if (!sf_ref_list_append(object->game_id.kind != SF_NO_ID ? &index->with_id : &index->without_id,
                            object)) {
      return false;
    }
  }
  index->digest = digest_of(&index->without_id, world, (uint32_t)index->without_id.count);
  index->statics_version = world->statics_version;
  return true;
}

void sf_free_level_index(sf_level_index *index) {
  free(index->with_id.items);
  free(index->without_id.items);
}

void sf_pass_level_digest(sf_archive *archive, sf_level_digest *digest) {
  sf_name_field(archive, "static colliders");
  digest->count = sf_pass_u32(archive, digest->count);
  for (int run = 0; run < SF_DIGEST_RUNS; run++) {
    digest->sums[run] = sf_pass_u32(archive, digest->sums[run]);
    digest->weighted_sums[run] = sf_pass_u32(archive, digest->weighted_sums[run]);
  }
}

/* Narrows a run to one collider, if a change of only that one explains both sums. */
static sf_level_range narrow(sf_level_range run, uint32_t change, uint32_t weighted_change) {
  for (uint32_t place = 1; place <= run.last - run.first + 1; place++) {
    if (change * place == weighted_change) {
      return (sf_level_range){run.first + place - 1, run.first + place - 1};
    }
  }
  return run;
}

bool sf_find_level_difference(const sf_level_index *index, const sf_world *world,
                              const sf_level_digest *other, sf_level_range *range) {
  if (memcmp(&index->digest, other, sizeof *other) == 0) {
    return false;
  }
  sf_level_digest own = digest_of(&index->without_id, world, other->count);
  uint32_t length = run_length(other->count),
           shorter = other->count < index->digest.count ? other->count : index->digest.count;
  *range = (sf_level_range){shorter, shorter};
  for (uint32_t run = 0; run < SF_DIGEST_RUNS && run * length < shorter; run++) {
    uint32_t change = other->sums[run] - own.sums[run],
             weighted = other->weighted_sums[run] - own.weighted_sums[run];
    if (change != 0 || weighted != 0) {
      uint32_t first = run * length, last = first + length - 1;
      *range = narrow((sf_level_range){first, last < shorter ? last : shorter}, change, weighted);
      break;
    }
  }
  return true;
}
