/* A controller's neighbourhood: the pieces near it, each with a plane that it is known to lie behind.
 * Most pieces are ruled out of a query by that plane alone. The cache only ever rules out pieces that
 * the exact test would miss, so what it holds never changes an answer. */
#ifndef SF_WORLD_CACHE_H
#define SF_WORLD_CACHE_H

#include "world/world.h"

/* Pieces are screened this many at a time. */
enum { SF_CACHE_BATCH = 64, SF_CACHE_LANES = 4 };

/* The piece lies where dot(normal, point - the cache's origin) <= offset. */
typedef struct sf_cached_piece {
  sf_piece piece;
  vec3 normal;
  double offset;
} sf_cached_piece;

/* The same planes in single precision, laid out for vector instructions. */
typedef struct sf_plane_block {
  float x[SF_CACHE_LANES], y[SF_CACHE_LANES], z[SF_CACHE_LANES], offset[SF_CACHE_LANES];
} sf_plane_block;

typedef struct sf_cache {
  sf_bounds region;
  vec3 origin;
  double rounding; /* of the single-precision planes */
  bool is_valid;
  uint64_t moving_epoch;
  int static_count; /* they come first, and outlast the pieces that move */
  SF_ARRAY(sf_cached_piece) pieces;
  SF_ARRAY(sf_plane_block) blocks;

  /* The owner's hints for a refill: how much more to cover on all sides, and in the direction of travel. */
  double padding;
  vec3 lookahead;
} sf_cache;

void sf_cache_free(sf_cache *cache);

/* Makes the cache hold every solid piece within `bounds` that collides with `owner`. False when memory is
 * short. */
bool sf_cache_refresh(sf_cache *cache, const sf_object *owner, const sf_bounds *bounds);

/* Lists the pieces of one batch that may come within the distance `within` of the body along its path.
 * `first` is a multiple of SF_CACHE_BATCH. Returns how many. */
int sf_cache_screen(const sf_cache *cache, int first, const sf_convex *body, vec3 from, vec3 delta,
                    double within, int indices[SF_CACHE_BATCH]);

/* Goes up when any moving object that may collide with `owner` changes. */
static inline uint64_t sf_cache_moving_epoch(const sf_object *owner) {
  const sf_world *world = owner->world;
  bool meets_controllers = sf_world_has(world, SF_GROUP_CONTROLLERS, owner->state.mask);
  return world->epoch[SF_GROUP_MOVING] + (meets_controllers ? world->epoch[SF_GROUP_CONTROLLERS] : 0);
}

/* As sf_cache_refresh, but nearly free if the cache is already up to date. */
static inline bool sf_cache_cover(sf_cache *cache, const sf_object *owner, const sf_bounds *bounds) {
  return (cache->is_valid && !owner->watches[SF_WATCH_CACHE].has_changed &&
          cache->moving_epoch == sf_cache_moving_epoch(owner) && bounds_contain(&cache->region, bounds)) ||
         sf_cache_refresh(cache, owner, bounds);
}

static inline void sf_cache_set_plane(sf_cache *cache, int index, vec3 normal, double offset) {
  cache->pieces.items[index].normal = normal;
  cache->pieces.items[index].offset = offset;
  sf_plane_block *block = &cache->blocks.items[index / SF_CACHE_LANES];
  int lane = index % SF_CACHE_LANES;
  block->x[lane] = (float)normal.x;
  block->y[lane] = (float)normal.y;
  block->z[lane] = (float)normal.z;
  block->offset[lane] = (float)offset;
}

/* How far the body, centred `at`, is in front of a piece's plane. */
static inline double sf_cache_clearance(const sf_cache *cache, int index, const sf_convex *body, vec3 at) {
  const sf_cached_piece *cached = &cache->pieces.items[index];
  return vec_dot(cached->normal, vec_sub(at, cache->origin)) - cached->offset -
         sf_body_reach(body, cached->normal);
}

#endif
