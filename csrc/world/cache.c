#include "world/cache.h"

#include "world/watch.h"

/* What single precision may do to a clearance, as a fraction of the region's size. */
#define FLOAT_ROUNDING_FRACTION 1e-5
/* The offset of a plane that rules nothing out. */
#define NO_PLANE 1e30

void sf_cache_free(sf_cache *cache) {
  free(cache->pieces.items);
  free(cache->blocks.items);
}

typedef struct gathering {
  sf_cache *cache;
  const sf_object *owner;
  bc_region region;
} gathering;

static void gather_piece(void *context, sf_piece piece) {
  sf_cache *cache = context;
  int index = cache->pieces.count, block = index / SF_CACHE_LANES;
  if (!sf_array_reserve(&cache->pieces, index + 1) || !sf_array_reserve(&cache->blocks, block + 1)) {
    cache->is_valid = false;
    return;
  }
  if (index % SF_CACHE_LANES == 0) {
    cache->blocks.items[block] = (sf_plane_block){{0}, {0}, {0}, {0}};
  }
  cache->pieces.items[cache->pieces.count++].piece = piece;
  sf_cache_set_plane(cache, index, VEC_ZERO, NO_PLANE);
}

static void gather_part(void *context, sf_part *part) {
  gathering *g = context;
  if (sf_objects_collide(g->owner, part->owner) && bounds_touch(&part->bounds, &g->region.bounds)) {
    sf_part_visit(part, &g->region, gather_piece, g->cache);
  }
}

static void gather(sf_cache *cache, const sf_object *owner, unsigned groups) {
  gathering g = {cache, owner, {cache->region, VEC_ZERO}};
  sf_world_visit(owner->world, groups, owner->state.mask, &g.region, gather_part, &g);
}

static void refill(sf_cache *cache, const sf_object *owner, const sf_bounds *bounds) {
  sf_bounds wanted = bounds_join(*bounds, owner->parts[0].bounds);
  vec3 allowed = vec_add(bounds_half(*bounds), bounds_half(owner->parts[0].bounds));
  /* A query beside the body keeps the body's own neighbours in the region. For one far away, the region would
   * grow too large. */
  bool is_beside = vec_largest(bounds_half(wanted)) <= 2 * vec_largest(allowed);
  cache->region = bounds_sweep(bounds_grow(is_beside ? wanted : *bounds, cache->padding), cache->lookahead);
  cache->origin = bounds_centre(cache->region);
  cache->rounding = FLOAT_ROUNDING_FRACTION * vec_largest(bounds_half(cache->region));
  cache->is_valid = true;
  sf_move_watch(owner->world, &owner->watches[SF_WATCH_CACHE], cache->region);
  owner->watches[SF_WATCH_CACHE].has_changed = false;
  cache->pieces.count = 0;
  owner->world->stats.refills++;
  gather(cache, owner, SF_BIT(SF_GROUP_STATIC));
  cache->static_count = cache->pieces.count;
}

bool sf_cache_refresh(sf_cache *cache, const sf_object *owner, const sf_bounds *bounds) {
  if (!cache->is_valid || owner->watches[SF_WATCH_CACHE].has_changed ||
      !bounds_contain(&cache->region, bounds)) {
    refill(cache, owner, bounds);
  }
  cache->pieces.count = cache->static_count;
  cache->moving_epoch = sf_cache_moving_epoch(owner);
  gather(cache, owner, SF_BIT(SF_GROUP_MOVING) | SF_BIT(SF_GROUP_CONTROLLERS));
  return cache->is_valid;
}

typedef struct float3 {
  float x, y, z;
} float3;

static inline float3 to_floats(vec3 v) {
  return (float3){(float)v.x, (float)v.y, (float)v.z};
}

static inline float along(const sf_plane_block *block, int lane, float3 v) {
  return block->x[lane] * v.x + block->y[lane] * v.y + block->z[lane] * v.z;
}

/* Takes from each clearance how far one half axis of the body reaches toward the plane. */
static inline void subtract_reach(const sf_plane_block *blocks, int count, vec3 half_axis,
                                  float (*restrict clearance)[SF_CACHE_LANES]) {
  float3 half = to_floats(half_axis);
  for (int i = 0; i < count; i++) {
    for (int lane = 0; lane < SF_CACHE_LANES; lane++) {
      clearance[i][lane] -= fabsf(along(&blocks[i], lane, half));
    }
  }
}

int sf_cache_screen(const sf_cache *cache, int first, const sf_convex *body, vec3 from, vec3 delta,
                    double within, int indices[SF_CACHE_BATCH]) {
  int count = cache->pieces.count - first < SF_CACHE_BATCH ? cache->pieces.count - first : SF_CACHE_BATCH;
  int block_count = (count + SF_CACHE_LANES - 1) / SF_CACHE_LANES;
  const sf_plane_block *blocks = &cache->blocks.items[first / SF_CACHE_LANES];
  /* The swept body is its middle plus or minus half the path and each half axis. */
  float3 middle = to_floats(vec_add_scaled(vec_sub(from, cache->origin), delta, 0.5));
  float3 half_path = to_floats(vec_scale(delta, 0.5)),
         half_height = to_floats(vec_scale(body->axes[1], body->half.y));
  float clearance[SF_CACHE_BATCH / SF_CACHE_LANES][SF_CACHE_LANES];
  for (int i = 0; i < block_count; i++) {
    for (int lane = 0; lane < SF_CACHE_LANES; lane++) {
      clearance[i][lane] = along(&blocks[i], lane, middle) - blocks[i].offset[lane] -
                           fabsf(along(&blocks[i], lane, half_path)) -
                           fabsf(along(&blocks[i], lane, half_height));
    }
  }
  if (body->kind == BC_BOX) {
    subtract_reach(blocks, block_count, vec_scale(body->axes[0], body->half.x), clearance);
    subtract_reach(blocks, block_count, vec_scale(body->axes[2], body->half.z), clearance);
  }
  float needed = (float)(body->radius + within + cache->rounding);
  int found = 0;
  for (int i = 0; i < block_count; i++) {
    for (int lane = 0; lane < SF_CACHE_LANES; lane++) {
      indices[found] = first + i * SF_CACHE_LANES + lane;
      found += clearance[i][lane] <= needed;
    }
  }
  while (found > 0 && indices[found - 1] >= cache->pieces.count) {
    found--;
  }
  return found;
}
