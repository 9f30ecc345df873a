/* Nothing is remembered about a body that is passing through. Each piece is judged alone, at each query: it
 * blocks if the body could stand on it and is not already in it. So one mesh can hold many shelves. */
#include "controller/one_way.h"

/* A body has left its ground once the foot is this fraction of its radius above it, or inside it. */
#define CLEAR_FRACTION 0.5
/* From the centre of a capsule's round bottom, the rim of its flat foot is 45 degrees from straight down. */
#define FLAT_FOOT_RIM_COSINE 0.707

static double size_of(const sf_controller *c) {
  return sf_body_size(&c->part.convex);
}

static bool could_stand_on(const sf_controller *c, vec3 normal) {
  return vec_dot(normal, c->settings.up) >= c->slope_cosine;
}

/* A flat foot rests on an edge whatever the slope limit is. */
static bool could_rest_on(const sf_controller *c, const sf_hit *hit) {
  bool is_under_flat_foot = c->settings.has_flat_foot && !hit->at.on_face &&
                            vec_dot(hit->at.normal, c->settings.up) >= FLAT_FOOT_RIM_COSINE;
  return is_under_flat_foot || could_stand_on(c, hit->at.normal);
}

static double depth_below_last_ground(const sf_controller *c, const sf_object *ground, vec3 point) {
  return vec_dot(vec_sub(sf_where_foot_stood(c, ground), point), c->state.ground.normal);
}

/* The body drops through all that lies at the height of its ground, which may be made of several colliders.
 */
static bool is_dropping_through(const sf_controller *c, const sf_hit *hit) {
  const sf_object *ground =
      c->state.is_dropping ? sf_world_find(c->object.world, c->state.last_ground) : NULL;
  return ground != NULL && depth_below_last_ground(c, ground, hit->at.point) < size_of(c);
}

static double facing_up(const sf_controller *c, sf_piece piece) {
  sf_convex triangle;
  const sf_convex *shape = sf_piece_shape(piece, &triangle);
  return shape->kind == BC_TRIANGLE ? vec_dot(sf_triangle_normal(shape->corners), c->settings.up) : 1;
}

static bool cast_ray_at(sf_object *object, vec3 from, vec3 delta, sf_hit *hit) {
  sf_query query = {
      .world = object->world, .groups = SF_BIT(object->group), .mask = UINT32_MAX, .only = object};
  return sf_raycast(&query, from, delta, hit);
}

/* A triangle blocks from both sides. But the underside of a closed shelf must not catch a body that is half
 * way through. */
static bool is_inside_mesh(const sf_controller *c, const sf_hit *hit) {
  if (facing_up(c, hit->piece) > SF_HORIZONTAL_SINE) {
    return false;
  }
  vec3 from = vec_add_scaled(hit->at.point, c->settings.up, SF_DETAIL_FRACTION * size_of(c));
  const sf_bounds *bounds = &hit->piece.part->bounds;
  sf_hit top;
  vec3 delta = vec_scale(c->settings.up, vec_length(vec_sub(bounds->max, bounds->min)));
  return cast_ray_at(sf_hit_object(hit), from, delta, &top) && facing_up(c, top.piece) > SF_HORIZONTAL_SINE;
}

/* The point of a body that reaches furthest along a unit direction. */
static vec3 furthest_point(const sf_convex *body, vec3 direction) {
  const double half[] = {body->half.x, body->half.y, body->half.z};
  vec3 point = vec_add_scaled(body->origin, direction, body->radius);
  for (int i = 0; i < 3; i++) {
    bool has_extent = body->kind == BC_BOX || i == 1;
    point = vec_add_scaled(point, body->axes[i],
                           has_extent * copysign(half[i], vec_dot(body->axes[i], direction)));
  }
  return point;
}

/* A body that is part of the way through a sheet must not be caught by the edges of the triangles around it.
 * It is in the sheet if it cuts the triangle's plane, and the sheet goes on where it cuts deepest. */
static bool is_in_sheet(const sf_controller *c, const sf_hit *hit) {
  sf_object *sheet = sf_hit_object(hit);
  sf_convex triangle;
  const sf_convex *shape = sf_piece_shape(hit->piece, &triangle);
  if (shape->kind != BC_TRIANGLE || sf_stands_on(c, sheet)) {
    return false;
  }
  vec3 normal = sf_triangle_normal(shape->corners);
  vec3 above = vec_dot(normal, c->settings.up) < 0 ? vec_scale(normal, -1) : normal;
  vec3 deepest = furthest_point(&c->part.convex, vec_scale(above, -1));
  /* A sheet that moves is ahead of the body, until the body has been pushed. */
  double slack = SF_DETAIL_FRACTION * size_of(c) +
                 vec_length(sf_object_velocity_at(sheet, deepest)) * c->state.tick_length;
  double depth = vec_dot(vec_sub(shape->corners[0], deepest), above);
  sf_hit crossing;
  return depth > slack && could_stand_on(c, above) &&
         cast_ray_at(sheet, vec_add_scaled(deepest, above, slack), vec_scale(above, 2 * depth), &crossing);
}

/* An overlap counts if the body came down into it: it is only a trial position that lies in the piece, or the
 * body's own ground has tilted into it. */
static bool is_overlap_from_above(const sf_controller *c, const sf_hit *hit, double tolerance) {
  const sf_convex *body = &c->part.convex;
  const sf_object *object = sf_hit_object(hit);
  sf_convex triangle;
  sf_separation now = sf_separate(body, body->origin, sf_piece_shape(hit->piece, &triangle));
  bool has_tilted = sf_stands_on(c, object) && sf_object_has_moved(object);
  return could_stand_on(c, now.normal) && now.gap >= (has_tilted ? -CLEAR_FRACTION * size_of(c) : -tolerance);
}

static bool is_from_above(const sf_controller *c, const sf_hit *hit, sf_probe probe, double start_gap) {
  if (probe == SF_PROBE_RAY) {
    /* A round bottom may be standing on an edge that is higher than its foot. */
    return vec_dot(vec_sub(hit->at.point, sf_foot(c)), hit->at.normal) < size_of(c);
  }
  double tolerance = sf_touch_tolerance(&c->part.convex, hit->at.point);
  return start_gap >= -tolerance || is_overlap_from_above(c, hit, tolerance);
}

bool sf_one_way_blocks(const sf_object *controller, const sf_hit *hit, sf_probe probe, double start_gap) {
  const sf_controller *c = (const sf_controller *)controller;
  return could_rest_on(c, hit) && is_from_above(c, hit, probe, start_gap) && !is_dropping_through(c, hit) &&
         !is_inside_mesh(c, hit) && !is_in_sheet(c, hit);
}

bool sf_one_way_blocks_path(const sf_object *controller, const sf_hit *hit, sf_probe probe,
                            double start_gap) {
  (void)probe;
  const sf_controller *c = (const sf_controller *)controller;
  return could_stand_on(c, hit->at.normal) &&
         start_gap >= -sf_touch_tolerance(&c->part.convex, hit->at.point) && !is_inside_mesh(c, hit);
}

/* A drop lasts for a whole radius, or a box would be caught where a curved sheet falls away under its far
 * side. Ground that is going down moves before the body does, so the body must be that much deeper. A body
 * that has risen instead may land on the same ground again. */
void sf_update_drop(sf_controller *c) {
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  if (ground == NULL || sf_is_grounded(c)) {
    c->state.is_dropping = false;
    return;
  }
  double travel = vec_length(sf_object_velocity_at(ground, sf_foot(c))) * c->state.tick_length;
  double depth = depth_below_last_ground(c, ground, sf_foot(c));
  c->state.is_dropping = depth < size_of(c) + travel && -depth < CLEAR_FRACTION * size_of(c) + travel;
}
