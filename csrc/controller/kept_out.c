#include "controller/kept_out.h"

#include "controller/queries.h"
#include "controller/riding.h"

/* One that has gone further than the body's radius may have passed through, unless it is too light to have
 * moved the proxy. */
static bool may_have_passed(const sf_controller *c, const sf_collider *collider) {
  const sf_object *object = &collider->object;
  double travel = vec_length(vec_sub(object->state.pose.position, object->previous_pose.position));
  return travel >= sf_body_size(&c->part.convex) && !sf_is_light(c, collider);
}

static bool is_in_body(const sf_controller *c, const sf_object *object) {
  const sf_convex *body = &c->part.convex;
  double depth = sf_allowed_depth(c, object) + sf_touch_tolerance(body, body->origin);
  for (int i = 0; i < object->part_count; i++) {
    if (sf_separate(body, body->origin, &object->parts[i].convex).gap < -depth) {
      return true;
    }
  }
  return false;
}

bool sf_were_kept_out(const sf_controller *c, const sf_ref_list *objects) {
  for (int i = 0; i < objects->count; i++) {
    sf_object *object = sf_world_find(c->object.world, objects->items[i]);
    if (object->type != SF_DYNAMIC || may_have_passed(c, sf_as_collider(object)) || is_in_body(c, object)) {
      return false;
    }
  }
  return true;
}
