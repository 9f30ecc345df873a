#include "world/meter.h"

#include "world/inside.h"

/* A look at some bounds: those of a part, a node of a mesh's tree or a cell of a heightfield. */
#define BOUNDS_WORK (1.0 / 32)
#define RAY_TEST_WORK (1.0 / 8)
#define SHAPE_TEST_WORK 1.0
/* A test against a hull goes through all its points, several times. */
#define HULL_POINT_WORK (1.0 / 8)

typedef struct pricing {
  sf_meter *meter;
  const sf_priced_query *query;
} pricing;

static bool spend(sf_meter *meter, double work) {
  meter->work_left -= work;
  return meter->work_left >= 0;
}

static bool pay_for_step(void *context, int pieces) {
  const pricing *p = context;
  return spend(p->meter, BOUNDS_WORK + pieces * (p->query->is_ray ? RAY_TEST_WORK : SHAPE_TEST_WORK));
}

static bool pay_for_inside_step(void *context, int pieces) {
  const pricing *p = context;
  return spend(p->meter, BOUNDS_WORK + pieces * RAY_TEST_WORK);
}

/* A leaf is larger than its part by an amount that depends on its history, so the part's own bounds decide.
 * Masks are left out, because a search has to find a part before it can pass over it. */
static bool pay_for_part(void *context, void *item) {
  pricing *p = context;
  const sf_part *part = item;
  if (!bc_region_touches(&p->query->region, &part->bounds)) {
    return true;
  }
  if (!part->owner->state.enabled) {
    return spend(p->meter, BOUNDS_WORK);
  }
  if (part->has_inside && p->query->sees_insides &&
      !sf_survey_inside(part, bounds_centre(p->query->region.bounds), pay_for_inside_step, p)) {
    return false;
  }
  return spend(p->meter, part->convex.point_count * HULL_POINT_WORK) &&
         sf_part_survey(part, &p->query->region, pay_for_step, p);
}

bool sf_meter_pay(sf_meter *meter, sf_world *world, const sf_priced_query *query) {
  if (meter->is_paused(meter->context)) {
    return true;
  }
  pricing p = {meter, query};
  if (query->only != NULL && query->only->part_count == 1) {
    pay_for_part(&p, query->only->parts);
  } else if (meter->work_left >= 0) {
    sf_world_survey(world, query->groups, &query->region, pay_for_part, &p);
  }
  return meter->work_left >= 0;
}
