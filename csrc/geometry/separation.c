#include "geometry/separation.h"

#include "geometry/closest_box.h"
#include "geometry/gjk.h"

/* A search for the separating axis: the direction that shows the widest gap. Every direction gives a true
 * lower bound, so a poor candidate, from EPA for one, can do no harm. */
typedef struct axis_search {
  const sf_convex *body, *piece;
  vec3 at;
  sf_separation best;
} axis_search;

static void try_direction(axis_search *s, vec3 normal, bool on_face) {
  double gap = sf_gap_along(s->body, s->at, s->piece, normal);
  if (gap > s->best.gap) {
    s->best = (sf_separation){gap, normal, s->best.point, on_face};
  }
}

/* The cross product of two parallel axes gives no direction. */
static void try_both_ways(axis_search *s, vec3 direction) {
  if (vec_length_squared(direction) > SF_NEGLIGIBLE) {
    vec3 normal = vec_unit(direction);
    try_direction(s, normal, false);
    try_direction(s, vec_negate(normal), false);
  }
}

static void try_epa(axis_search *s) {
  sf_convex placed = *s->body;
  placed.origin = s->at;
  vec3 normal, on_core;
  if (placed.radius + s->piece->radius > 0 && bc_closest(&placed, s->piece, &normal, &on_core)) {
    try_direction(s, normal, false);
  }
}

/* The cores overlap. The body leaves a triangle along its normal, on the side where the body's centre is.
 * Leaving past an edge would lead straight into the next triangle. */
static sf_separation least_penetration(const sf_convex *body, vec3 at, const sf_convex *piece) {
  axis_search s = {body, piece, at, {.gap = -HUGE_VAL, .normal = body->axes[1]}};
  vec3 faces[3];
  int face_count = sf_face_normals_toward(piece, at, faces);
  for (int i = 0; i < face_count; i++) {
    try_direction(&s, faces[i], true);
  }
  if (piece->kind == BC_TRIANGLE && face_count > 0) {
    return s.best;
  }
  try_both_ways(&s, body->axes[2]);
  try_both_ways(&s, body->axes[0]);
  try_both_ways(&s, body->axes[1]);
  for (int i = 0; i < 9 && piece->kind != BC_TRIANGLE; i++) {
    try_both_ways(&s, vec_cross(body->axes[i / 3], piece->axes[i % 3]));
  }
  if (piece->kind == BC_CYLINDER || piece->kind == BC_HULL) {
    try_epa(&s);
  }
  return s.best;
}

sf_separation sf_separate_past_edge(const sf_convex *body, vec3 at, const sf_convex *triangle) {
  axis_search s = {body, triangle, at, {.gap = -HUGE_VAL, .normal = body->axes[1]}};
  for (int i = 0; i < 3; i++) {
    vec3 edge = vec_unit(vec_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]));
    try_both_ways(&s, body->axes[i]);
    for (int axis = 0; axis < 3; axis++) {
      try_both_ways(&s, vec_cross(body->axes[axis], edge));
    }
  }
  return s.best;
}

static inline sf_closest closest_to_body(const sf_convex *body, vec3 at, const sf_convex *piece) {
  if (!sf_separation_is_exact(body, piece)) {
    return sf_closest_by_gjk(piece, body, at);
  }
  if (body->kind == BC_BOX) {
    sf_convex placed = *body;
    placed.origin = at;
    return sf_closest_to_box(piece, &placed);
  }
  vec3 half = vec_scale(body->axes[1], body->half.y);
  return sf_closest_to_segment(piece, vec_sub(at, half), vec_scale(half, 2));
}

sf_separation sf_separate(const sf_convex *body, vec3 at, const sf_convex *piece) {
  sf_closest closest = closest_to_body(body, at, piece);
  if (closest.distance == 0) {
    sf_separation penetration = least_penetration(body, at, piece);
    penetration.point = closest.point;
    return penetration;
  }
  return (sf_separation){closest.distance - body->radius - piece->radius, closest.normal,
                         vec_add_scaled(closest.point, closest.normal, piece->radius), closest.on_face};
}
