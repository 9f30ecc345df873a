/* Sweeps, rays and overlaps against the whole world. None of them changes it. */
#ifndef SF_WORLD_QUERY_H
#define SF_WORLD_QUERY_H

#include "geometry/cast.h"
#include "world/cache.h"

typedef struct sf_hit {
  sf_piece piece;
  double fraction;
  sf_separation at;
} sf_hit;

typedef enum sf_probe { SF_PROBE_RAY, SF_PROBE_SHAPE } sf_probe;

/* Which objects a query sees. */
typedef struct sf_query {
  sf_world *world;
  unsigned groups;
  uint32_t mask;
  const sf_object
      *self; /* if set, only objects that collide with it count, and controllers have their skins */
  const sf_object *ignore; /* may be NULL */
  sf_object *only;         /* if set, nothing else counts */
  sf_cache *cache;         /* of `self`, or NULL */
  /* A final filter, asked only about objects that are hit. NULL accepts all. */
  bool (*accepts)(void *context, sf_object *object);
  void *context;
  /* Whether a piece of a one-way collider blocks `mover`. `start_gap` is a shape's gap to it at the start of
   * the path. If this is NULL, they are solid from every side. */
  bool (*one_way_blocks)(const sf_object *mover, const sf_hit *hit, sf_probe probe, double start_gap);
  const sf_object *mover;
} sf_query;

typedef SF_ARRAY(sf_hit) sf_hit_list;

typedef void sf_hit_visitor(void *context, const sf_hit *hit);

static inline sf_object *sf_hit_object(const sf_hit *hit) {
  return hit->piece.part->owner;
}

/* Orders pieces by their object's id, then by part and triangle. */
int sf_compare_pieces(sf_piece a, sf_piece b);

/* The first hit along the path; a tie goes to the piece that sorts first. */
bool sf_sweep(const sf_query *query, const sf_convex *body, vec3 from, vec3 delta, sf_hit *hit);
bool sf_raycast(const sf_query *query, vec3 from, vec3 delta, sf_hit *hit);
/* Visits, in no fixed order, every piece whose gap to the body is at most `within`. A closed mesh of a
 * sensor is also visited if the body's centre is inside it. */
void sf_visit_touching(const sf_query *query, const sf_convex *body, vec3 at, double within,
                       sf_hit_visitor *visit, void *context);
/* A visitor that keeps the least gap in the sf_hit that is its context, which must start without a part. */
void sf_keep_nearest(void *nearest, const sf_hit *touch);

/* Fills `found` with the objects that a shape overlaps, oldest first. False when memory is short. */
bool sf_find_overlapping_objects(const sf_query *query, const sf_convex *shape, vec3 centre,
                                 sf_ref_list *found);

#endif
