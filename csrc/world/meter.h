/* Limits the work of a world's queries. While a world has a meter, each query is priced before it runs, and
 * one that the meter cannot pay for is refused: it finds nothing.
 *
 * A price counts what lies along the query's whole path. So it depends on the world as a snapshot holds it,
 * and never on a cache, on the shape of the broad phase's trees, or on which hit is found first. */
#ifndef SF_WORLD_METER_H
#define SF_WORLD_METER_H

#include "world/world.h"

/* The unit of work is one test of a shape against a triangle. Every price is a multiple of a power of two, so
 * a sum is exact in any order. */
struct sf_meter {
  double work_left; /* negative once a query has been refused */
  /* Whether the query that is asked now is someone else's, and so is free. */
  bool (*is_paused)(const void *context);
  const void *context;
};

/* What decides the price of a query. */
typedef struct sf_priced_query {
  unsigned groups;
  const sf_object *only; /* if set, nothing else is searched */
  bc_region region;
  bool is_ray;
  bool sees_insides; /* of closed meshes, at the centre of the region */
} sf_priced_query;

/* False if the query is refused. The count stops as soon as the meter is empty. */
bool sf_meter_pay(sf_meter *meter, sf_world *world, const sf_priced_query *query);

/* If so, the answers since then mean nothing, and no change that cannot be undone may rest on them. */
static inline bool sf_has_refused_query(const sf_world *world) {
  return world->meter != NULL && world->meter->work_left < 0;
}

#endif
