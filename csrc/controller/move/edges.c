#include "controller/move/edges.h"

/* These are shares of the body's radius. */
#define BESIDE_FRACTION 1e-3 /* how far from an edge its face is looked for */
#define LIMIT_SLACK_FRACTION \
  1e-3 /* added to the step and snap limits; it also covers the noise in level files */
#define LEAST_TREAD_FRACTION 0.15 /* a narrower ledge in a wall is neither step nor ground */
#define FURTHEST_TOP_FRACTION 2.0 /* how far in the top of a low thing may be */
/* A face beside an edge is found up to this slope (the tangent). */
#define STEEPEST_BESIDE 12.0

double sf_step_limit(const sf_probe *probe) {
  const sf_controller *c = probe->c;
  double round_bottom =
      c->settings.climbing == SF_CLIMB_EASY ? probe->body->radius * (1 - c->slope_cosine) : 0;
  return sf_step_height(&c->settings) + round_bottom + LIMIT_SLACK_FRACTION * probe->size;
}

double sf_snap_limit(const sf_probe *probe) {
  return sf_snap_distance(&probe->c->settings) + LIMIT_SLACK_FRACTION * probe->size;
}

static vec3 into(const sf_probe *probe, sf_surface contact) {
  return vec_negate(vec_unit(vec_flatten(contact.normal, probe->up)));
}

static bool find_ground_under(const sf_probe *probe, vec3 point, double depth, sf_hit *hit) {
  return sf_raycast(&probe->query, point, vec_scale(probe->up, -depth), hit) &&
         sf_probe_is_walkable(probe, hit);
}

bool sf_is_over_ground(const sf_probe *probe, vec3 point, double depth) {
  sf_hit hit;
  return find_ground_under(probe, point, depth, &hit);
}

bool sf_find_face_beside(const sf_probe *probe, sf_surface contact, double side, sf_hit *face) {
  double beside = BESIDE_FRACTION * probe->size, above = STEEPEST_BESIDE * beside;
  vec3 start =
      vec_add_scaled(vec_add_scaled(contact.point, into(probe, contact), side * beside), probe->up, above);
  return find_ground_under(probe, start, 2 * above, face);
}

bool sf_has_ground_below(const sf_probe *probe, vec3 foot, sf_surface contact, double depth) {
  vec3 inward = into(probe, contact);
  double to_axis = vec_dot(vec_sub(contact.point, foot), inward);
  const double distances[] = {BESIDE_FRACTION * probe->size, to_axis, to_axis + probe->size / 2};
  for (int i = 0; i < 3; i++) {
    if (sf_is_over_ground(probe, vec_add_scaled(contact.point, inward, -distances[i]), depth)) {
      return true;
    }
  }
  return false;
}

/* A level ray at the greatest height allowed, from inside the body to over the obstacle. */
typedef struct overhead {
  double room; /* how far past the contact it gets */
  bool ends_in_time;
} overhead;

static overhead look_over(const sf_probe *probe, vec3 foot, vec3 above_contact, vec3 inward, double rise) {
  /* Anything steeper than the limit would reach the ray within this distance. */
  double cosine = probe->c->slope_cosine, furthest = FURTHEST_TOP_FRACTION * probe->size;
  double run = rise * cosine, sine = sqrt(1 - cosine * cosine);
  bool is_conclusive = run <= furthest * sine && sine > 0;
  double beyond = (is_conclusive ? run / sine : furthest) + LEAST_TREAD_FRACTION * probe->size;
  double before = sf_min(vec_dot(vec_sub(above_contact, foot), inward), probe->size);
  sf_hit hit;
  if (!sf_raycast(&probe->query, vec_add_scaled(above_contact, inward, -before),
                  vec_scale(inward, before + beyond), &hit)) {
    return (overhead){beyond, is_conclusive};
  }
  return (overhead){hit.fraction * (before + beyond) - before, sf_probe_is_walkable(probe, &hit)};
}

sf_top sf_find_top(const sf_probe *probe, vec3 foot, sf_surface contact, double rise, sf_hit *tread) {
  vec3 inward = into(probe, contact), above = vec_add_scaled(contact.point, probe->up, rise);
  overhead over = look_over(probe, foot, above, inward, rise);
  if (!over.ends_in_time && over.room < LEAST_TREAD_FRACTION * probe->size) {
    return SF_TOP_NONE;
  }
  double beside = BESIDE_FRACTION * probe->size, depth = rise + STEEPEST_BESIDE * beside;
  if (find_ground_under(probe, vec_add_scaled(above, inward, sf_min(beside, over.room / 2)), depth, tread)) {
    return SF_TOP_TREAD;
  }
  bool is_low = over.ends_in_time ||
                sf_is_over_ground(probe, vec_add_scaled(above, inward, over.room - beside), depth) ||
                sf_is_over_ground(probe, vec_add_scaled(above, inward, over.room / 2), depth);
  return is_low ? SF_TOP_LOW : SF_TOP_NONE;
}
