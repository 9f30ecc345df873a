/* Nothing is remembered about a body that is passing through. Each piece is judged alone, at each query: it
 * blocks if the body could stand on it and is not already in it. So one mesh can hold many shelves. */
#include "controller/one_way.h"

/* A body is through its ground once the foot is this fraction of its radius below where it stood. */
#define DROP_DEPTH_FRACTION 0.5

static double size_of(const sf_controller *c) {
  return sf_body_size(&c->part.convex);
}

static bool could_stand_on(const sf_controller *c, vec3 normal) {
  return vec_dot(normal, c->settings.up) >= c->slope_cosine;
}

/* How far a point is below where the foot stood, which may have moved with its ground since. */
static double depth_below_last_ground(const sf_controller *c, const sf_object *ground, vec3 point) {
  vec3 stood = ground->type == SF_STATIC ? c->state.foot_attached
                                         : pose_to_world(&ground->state.pose, c->state.foot_on_ground);
  return vec_dot(vec_sub(stood, point), c->state.ground.normal);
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

/* A triangle blocks from both sides. But the underside of a closed shelf must not catch a body that is half
 * way through. */
static bool is_inside_mesh(const sf_controller *c, const sf_hit *hit) {
  if (facing_up(c, hit->piece) > SF_HORIZONTAL_SINE) {
    return false;
  }
  sf_object *mesh = sf_hit_object(hit);
  sf_query query = {.world = mesh->world, .groups = SF_BIT(mesh->group), .mask = UINT32_MAX, .only = mesh};
  vec3 from = vec_add_scaled(hit->at.point, c->settings.up, SF_DETAIL_FRACTION * size_of(c));
  const sf_bounds *bounds = &hit->piece.part->bounds;
  sf_hit top;
  return sf_raycast(&query, from, vec_scale(c->settings.up, vec_length(vec_sub(bounds->max, bounds->min))),
                    &top) &&
         facing_up(c, top.piece) > SF_HORIZONTAL_SINE;
}

/* An overlap counts if the body came down into it: it is only a trial position that lies in the piece, or the
 * body's own ground has tilted into it. */
static bool is_overlap_from_above(const sf_controller *c, const sf_hit *hit, double tolerance) {
  const sf_convex *body = &c->part.convex;
  const sf_object *object = sf_hit_object(hit);
  sf_convex triangle;
  sf_separation now = sf_separate(body, body->origin, sf_piece_shape(hit->piece, &triangle));
  bool has_tilted = sf_stands_on(c, object) && sf_object_has_moved(object);
  return could_stand_on(c, now.normal) &&
         now.gap >= (has_tilted ? -DROP_DEPTH_FRACTION * size_of(c) : -tolerance);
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
  return could_stand_on(c, hit->at.normal) && is_from_above(c, hit, probe, start_gap) &&
         !is_dropping_through(c, hit) && !is_inside_mesh(c, hit);
}

bool sf_one_way_blocks_path(const sf_object *controller, const sf_hit *hit, sf_probe probe,
                            double start_gap) {
  (void)probe;
  const sf_controller *c = (const sf_controller *)controller;
  return could_stand_on(c, hit->at.normal) &&
         start_gap >= -sf_touch_tolerance(&c->part.convex, hit->at.point) && !is_inside_mesh(c, hit);
}

/* Ground that is going down moves before the body does, so the body must be that much deeper. A body that has
 * risen instead may land on the same ground again. */
void sf_update_drop(sf_controller *c) {
  const sf_object *ground = sf_world_find(c->object.world, c->state.last_ground);
  if (ground == NULL || sf_is_grounded(c)) {
    c->state.is_dropping = false;
    return;
  }
  double travel = vec_length(sf_object_velocity_at(ground, sf_foot(c))) * c->state.tick_length;
  c->state.is_dropping =
      fabs(depth_below_last_ground(c, ground, sf_foot(c))) < DROP_DEPTH_FRACTION * size_of(c) + travel;
}
