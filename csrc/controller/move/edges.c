#include "controller/move/edges.h"

/* These are fractions of the body's radius. A face is looked for this far from its edge. */
#define BESIDE_EDGE_FRACTION SF_DETAIL_FRACTION
/* This is added to the step and snap limits. */
#define LIMIT_SLACK_FRACTION SF_DETAIL_FRACTION
/* A narrower ledge in a wall is neither a step nor ground. */
#define MIN_TREAD_FRACTION 0.15
/* A tread counts as ground only if it is open this far above its edge. */
#define TREAD_CLEARANCE_FRACTION 0.05
/* The top of a low obstacle may be this far past the contact. */
#define FURTHEST_TOP_FRACTION 2.0

/* The face beside an edge is found up to this slope (the tangent). */
#define STEEPEST_BESIDE_EDGE 12.0

double sf_step_limit(const sf_body_query *query) {
  const sf_controller *c = query->c;
  double round_bottom =
      c->settings.climbing == SF_CLIMB_EASY ? query->body->radius * (1 - c->slope_cosine) : 0;
  return sf_step_height(&c->settings) + round_bottom + LIMIT_SLACK_FRACTION * query->size;
}

double sf_snap_limit(const sf_body_query *query) {
  return sf_snap_distance(&query->c->settings) + LIMIT_SLACK_FRACTION * query->size;
}

double sf_tread_clearance(const sf_body_query *query) {
  return TREAD_CLEARANCE_FRACTION * query->size;
}

/* The horizontal direction from the body into the thing that it touches. */
static vec3 inward_at(const sf_body_query *query, sf_surface contact) {
  return vec_negate(vec_unit(vec_flatten(contact.normal, query->up)));
}

/* A body that shoves or is shoved is close behind another, which must not hide the steps from it. */
static bool cast_probe(const sf_body_query *query, vec3 from, vec3 delta, sf_hit *hit) {
  if (!sf_raycast(&query->filter, from, delta, hit)) {
    return false;
  }
  sf_object *object = sf_hit_object(hit);
  if (object->type != SF_CONTROLLER || sf_is_walkable(query, hit) ||
      !(query->c->settings.is_pushable || sf_as_controller(object)->settings.is_pushable)) {
    return true;
  }
  sf_query colliders = query->filter;
  colliders.groups &= ~SF_BIT(SF_GROUP_CONTROLLERS);
  return sf_raycast(&colliders, from, delta, hit);
}

/* Whether the first thing within `depth` under a point is walkable. */
static bool find_ground_under(const sf_body_query *query, vec3 point, double depth, sf_hit *hit) {
  return cast_probe(query, point, vec_scale(query->up, -depth), hit) && sf_is_walkable(query, hit);
}

static bool is_over_ground(const sf_body_query *query, vec3 point, double depth) {
  sf_hit hit;
  return find_ground_under(query, point, depth, &hit);
}

bool sf_find_face_beside(const sf_body_query *query, sf_surface contact, sf_slope_direction direction,
                         sf_hit *face) {
  double beside = BESIDE_EDGE_FRACTION * query->size, above = STEEPEST_BESIDE_EDGE * beside;
  vec3 point = vec_add_scaled(contact.point, inward_at(query, contact), direction * beside);
  return find_ground_under(query, vec_add_scaled(point, query->up, above), 2 * above, face);
}

bool sf_has_ground_below(const sf_body_query *query, vec3 foot, sf_surface contact, double depth) {
  vec3 inward = inward_at(query, contact);
  double to_axis = vec_dot(vec_sub(contact.point, foot), inward);
  /* Just off the edge, under the body's axis, and a little further out. */
  const double distances[] = {BESIDE_EDGE_FRACTION * query->size, to_axis, to_axis + query->size / 2};
  for (int i = 0; i < 3; i++) {
    if (is_over_ground(query, vec_add_scaled(contact.point, inward, -distances[i]), depth)) {
      return true;
    }
  }
  return false;
}

bool sf_has_ground_beyond(const sf_body_query *query, vec3 edge, vec3 direction) {
  vec3 above = vec_add_scaled(edge, query->up, query->size);
  double depth = query->size + sf_snap_limit(query);
  return is_over_ground(query, vec_add_scaled(above, direction, MIN_TREAD_FRACTION * query->size), depth) ||
         is_over_ground(query, vec_add_scaled(above, direction, query->size / 2), depth);
}

typedef struct space_above {
  double length;   /* how far past the contact it is free */
  bool proves_low; /* the obstacle stops being steep below this height */
} space_above;

/* If the body touches a piece at its rim, the ray runs exactly along that rim, and rounding decides whether
 * it hits. */
static bool grazes(const sf_body_query *query, sf_piece piece, vec3 from, vec3 direction, double length,
                   sf_hit *hit) {
  sf_convex triangle, ray = sf_convex_capsule(query->tolerance, length, direction);
  sf_separation at =
      sf_separate(&ray, vec_add_scaled(from, direction, length / 2), sf_piece_shape(piece, &triangle));
  *hit = (sf_hit){
      piece, vec_dot(vec_sub(at.point, from), direction) / length, {.normal = vec_negate(direction)}};
  return at.gap <= 0;
}

/* Casts a horizontal ray at the greatest height allowed, from inside the body to over the obstacle. */
static space_above look_over(const sf_body_query *query, vec3 foot, sf_piece piece, vec3 above_contact,
                             vec3 inward, double rise) {
  /* A slope over the limit would reach the ray within rise / tan(limit). For a low limit that is too far to
   * look. */
  double cosine = query->c->slope_cosine, furthest = FURTHEST_TOP_FRACTION * query->size;
  double run = rise * cosine, sine = sqrt(1 - cosine * cosine);
  bool is_conclusive = run <= furthest * sine && sine > 0;
  double beyond = (is_conclusive ? run / sine : furthest) + MIN_TREAD_FRACTION * query->size;
  double before = sf_min(vec_dot(vec_sub(above_contact, foot), inward), query->size);
  sf_hit hit;
  vec3 from = vec_add_scaled(above_contact, inward, -before);
  if (!cast_probe(query, from, vec_scale(inward, before + beyond), &hit) &&
      !grazes(query, piece, from, inward, before + beyond, &hit)) {
    return (space_above){beyond, is_conclusive};
  }
  return (space_above){hit.fraction * (before + beyond) - before, sf_is_walkable(query, &hit)};
}

sf_top sf_find_top(const sf_body_query *query, vec3 foot, const sf_hit *touch, double rise, sf_hit *tread) {
  sf_surface contact = sf_hit_surface(touch);
  vec3 inward = inward_at(query, contact), above = vec_add_scaled(contact.point, query->up, rise);
  space_above space = look_over(query, foot, touch->piece, above, inward, rise);
  if (!space.proves_low && space.length < MIN_TREAD_FRACTION * query->size) {
    return SF_TOP_NONE;
  }
  double beside = BESIDE_EDGE_FRACTION * query->size, depth = rise + STEEPEST_BESIDE_EDGE * beside;
  if (find_ground_under(query, vec_add_scaled(above, inward, sf_min(beside, space.length / 2)), depth,
                        tread)) {
    return SF_TOP_TREAD;
  }
  bool is_low = space.proves_low ||
                is_over_ground(query, vec_add_scaled(above, inward, space.length - beside), depth) ||
                is_over_ground(query, vec_add_scaled(above, inward, space.length / 2), depth);
  return is_low ? SF_TOP_LOW : SF_TOP_NONE;
}
