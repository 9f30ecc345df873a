#include "controller/neighbours.h"

static bool is_nearer(const sf_hit *a, const sf_hit *b) {
  return a->at.gap != b->at.gap ? a->at.gap < b->at.gap : sf_hit_object(a)->id < sf_hit_object(b)->id;
}

/* An insertion sort that drops the furthest once the list is full. */
static void keep_if_near(void *context, const sf_hit *touch) {
  sf_neighbours *found = context;
  if (found->count == found->limit && !is_nearer(touch, &found->items[found->count - 1])) {
    return;
  }
  int place = found->count < found->limit ? found->count++ : found->count - 1;
  for (; place > 0 && is_nearer(touch, &found->items[place - 1]); place--) {
    found->items[place] = found->items[place - 1];
  }
  found->items[place] = *touch;
}

void sf_find_neighbours(const sf_controller *c, double range, int limit, sf_neighbours *found) {
  sf_query query = {.world = c->object.world,
                    .groups = SF_BIT(SF_GROUP_CONTROLLERS),
                    .mask = c->object.state.mask,
                    .self = &c->object};
  found->count = 0;
  found->limit = limit;
  sf_visit_touching(&query, &c->part.convex, c->part.convex.origin, range, keep_if_near, found);
}
