#include "controller/sensor_top.h"

/* Half the thickness of the plate that is lowered, as a fraction of the body's radius. */
#define PLATE_FRACTION 0.01

/* A flat plate is lowered from the head. */
const sf_object *sf_find_sensor_top(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                    void *context, double *height) {
  const sf_convex *body = &c->part.convex;
  vec3 up = c->settings.up;
  double size = sf_body_size(body), head = sf_body_height(body);
  sf_convex plate = sf_convex_box((vec3){size, PLATE_FRACTION * size, size}, 0, up);
  plate.axes[0] = body->axes[0];
  plate.axes[2] = body->axes[2];
  sf_query query = {.world = c->object.world,
                    .groups = SF_BIT(SF_GROUP_SENSORS),
                    .mask = c->object.state.mask,
                    .self = &c->object,
                    .accepts = accepts,
                    .context = context};
  vec3 from = vec_add_scaled(sf_foot(c), up, head + PLATE_FRACTION * size);
  sf_hit hit = {.piece.part = NULL};
  sf_visit_touching(&query, &plate, from, 0, sf_keep_nearest, &hit);
  if (hit.piece.part != NULL) {
    *height = HUGE_VAL;
    return sf_hit_object(&hit);
  }
  bool has_hit = sf_sweep(&query, &plate, from, vec_scale(up, -head - size), &hit);
  *height = head - hit.fraction * (head + size);
  return has_hit ? sf_hit_object(&hit) : NULL;
}
