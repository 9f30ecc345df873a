/* Whether the solver has already kept a dynamic collider out of a controller in this tick. */
#ifndef SF_CONTROLLER_KEPT_OUT_H
#define SF_CONTROLLER_KEPT_OUT_H

#include "controller/queries.h"
#include "controller/riding.h"

/* Such a part need not push the body. A sweep in its tumbling frame could only find false hits. One that has
 * gone further than the body's radius may have passed through, unless it is too light to have moved the
 * proxy. */
static inline bool sf_was_kept_out(const sf_controller *c, const sf_part *part) {
  const sf_object *object = part->owner;
  if (object->type != SF_DYNAMIC) {
    return false;
  }
  const sf_convex *body = &c->part.convex;
  double travel = vec_length(vec_sub(object->state.pose.position, object->previous_pose.position));
  bool is_light = SF_LARGE_MASS_RATIO * ((const sf_collider *)object)->mass < c->settings.mass;
  double depth = sf_allowed_depth(c, object) + sf_touch_tolerance(body, body->origin);
  return (is_light || travel < sf_body_size(body)) &&
         sf_separate(body, body->origin, &part->convex).gap >= -depth;
}

#endif
