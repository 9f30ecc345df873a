#include "controller/sensor_search.h"

/* Half the thickness of the plate that is lowered, as a fraction of the body's radius. */
#define PLATE_FRACTION 0.01

static sf_query sensors_of(const sf_controller *c, bool (*accepts)(void *, sf_object *), void *context) {
  return (sf_query){.world = c->object.world,
                    .groups = SF_BIT(SF_GROUP_SENSORS),
                    .mask = c->object.state.mask,
                    .self = &c->object,
                    .accepts = accepts,
                    .context = context};
}

/* A flat plate is lowered from the head. */
const sf_object *sf_find_sensor_top(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                    void *context, double *height) {
  const sf_convex *body = &c->part.convex;
  vec3 up = c->settings.up;
  double size = sf_body_size(body), head = sf_body_height(body);
  sf_convex plate = sf_convex_box((vec3){size, PLATE_FRACTION * size, size}, 0, up);
  plate.axes[0] = body->axes[0];
  plate.axes[2] = body->axes[2];
  sf_query query = sensors_of(c, accepts, context);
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

typedef struct nearest_search {
  vec3 centre;
  const sf_object *sensor;
  double distance;
} nearest_search;

static void keep_nearest_position(void *context, const sf_hit *touch) {
  nearest_search *search = context;
  const sf_object *sensor = sf_hit_object(touch);
  double distance = vec_length(vec_sub(sensor->state.pose.position, search->centre));
  if (search->sensor == NULL || distance < search->distance ||
      (distance == search->distance && sensor->id < search->sensor->id)) {
    search->sensor = sensor;
    search->distance = distance;
  }
}

const sf_object *sf_find_sensor_near(const sf_controller *c, bool (*accepts)(void *, sf_object *),
                                     void *context, vec3 centre, double radius) {
  sf_query query = sensors_of(c, accepts, context);
  sf_convex sphere = sf_convex_capsule(radius, 2 * radius, c->settings.up);
  nearest_search search = {.centre = centre};
  sf_visit_touching(&query, &sphere, centre, 0, keep_nearest_position, &search);
  return search.sensor;
}
