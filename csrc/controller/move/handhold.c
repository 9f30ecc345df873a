/* The body is swept to a wall. A ray then comes down just behind the wall's face, to find the top. Last, a
 * ray runs just under that top, to find the face that the top ends in, which may overhang the wall. */
#include "controller/move/handhold.h"

#include "base/ranges.h"
#include "controller/move/ground.h"
#include "controller/queries.h"

/* These are in radii. Rays keep this far from surfaces that they run along. */
#define RAY_CLEARANCE 0.05
/* How far behind the face the top is looked for: first as for a thin fence, then as for a bevelled edge. */
static const double INSETS[] = {0.15, 1};

/* The body where it touches the wall. */
typedef struct approach {
  sf_controller *c;
  const sf_query *query;
  vec3 foot, up, normal;
  double distance; /* from the axis to the wall */
  double low, high, clearance;
} approach;

static vec3 point_at(const approach *a, double inward, double height) {
  return vec_add_scaled(vec_add_scaled(a->foot, a->normal, -inward), a->up, height);
}

static bool cast_between(const approach *a, vec3 from, vec3 to, sf_hit *hit) {
  return sf_raycast(a->query, from, vec_sub(to, from), hit);
}

/* The hands cannot reach through a ceiling. */
static void stay_under_ceiling(approach *a) {
  sf_hit hit;
  if (cast_between(a, point_at(a, 0, a->low), point_at(a, 0, a->high), &hit)) {
    a->high = a->low + hit.fraction * (a->high - a->low) - a->clearance;
  }
}

static bool find_top(const approach *a, double inward, sf_hit *top) {
  vec3 above = point_at(a, inward, a->high);
  sf_hit obstacle;
  return a->high > a->low && cast_between(a, above, point_at(a, inward, a->low), top) &&
         vec_dot(top->at.normal, a->up) >= a->c->slope_cosine &&
         !cast_between(a, point_at(a, 0, a->high), above, &obstacle) &&
         sf_ride_for(a->c, sf_hit_object(top)) != SF_RIDE_SLIDE;
}

/* A ledge that is a bare sheet has no face. Its edge is where the body touched it. */
static sf_handhold find_edge(const approach *a, double inward, const sf_hit *top) {
  vec3 outward = sf_follow_plane(a->normal, top->at.normal, a->up);
  vec3 under = vec_add_scaled(top->at.point, a->up, -a->clearance);
  sf_handhold found = {.object = sf_hit_object(top), .normal = a->normal};
  sf_hit face;
  if (cast_between(a, vec_add_scaled(under, outward, inward), under, &face)) {
    vec3 normal = vec_unit(vec_flatten(face.at.normal, a->up));
    found.edge = vec_add_scaled(face.at.point, a->up, a->clearance);
    found.normal = vec_is_zero(normal) ? a->normal : normal;
  } else {
    found.edge = vec_add_scaled(top->at.point, outward, inward - a->distance);
  }
  return found;
}

static bool approach_wall(approach *a, const sf_handhold_search *search) {
  sf_hit wall;
  vec3 centre = vec_add(search->foot, a->c->to_centre);
  sf_query query = *a->query;
  query.self = &a->c->object;
  if (!sf_sweep(&query, &a->c->part.convex, centre, search->reach, &wall) ||
      vec_dot(wall.at.normal, a->up) >= a->c->slope_cosine) {
    return false;
  }
  a->foot = vec_add_scaled(search->foot, search->reach, wall.fraction);
  a->normal = vec_unit(vec_flatten(wall.at.normal, a->up));
  a->distance = vec_dot(vec_sub(a->foot, wall.at.point), a->normal);
  return !vec_is_zero(a->normal);
}

bool sf_find_handhold(sf_controller *c, const sf_query *query, const sf_handhold_search *search,
                      sf_handhold *found) {
  double radius = c->settings.radius;
  approach a = {.c = c, .query = query, .up = c->settings.up, .low = search->low, .high = search->high};
  a.clearance = RAY_CLEARANCE * radius;
  if (!approach_wall(&a, search)) {
    return false;
  }
  stay_under_ceiling(&a);
  for (size_t i = 0; i < sizeof INSETS / sizeof *INSETS; i++) {
    double inward = a.distance + INSETS[i] * radius;
    sf_hit top;
    if (find_top(&a, inward, &top)) {
      *found = find_edge(&a, inward, &top);
      double reach = sf_body_reach(&c->part.convex, found->normal);
      found->standoff = sf_max(vec_dot(vec_sub(a.foot, found->edge), found->normal), reach);
      return true;
    }
  }
  return false;
}
