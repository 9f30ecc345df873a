#include "world/separation.h"

#include "world/closest.h"

/* Axes closer to parallel than this (the squared sine) give no useful cross product. */
#define PARALLEL_SINE_SQUARED 1e-12
/* A face this close to GJK's normal (the cosine) is tried in its place, since a face is exact. */
#define NEAR_FACE_COSINE 0.9999

static vec3 toward(vec3 direction, vec3 offset) {
  return vec_dot(direction, offset) < 0 ? vec_negate(direction) : direction;
}

int sf_faces_toward(const sf_convex *piece, vec3 at, vec3 normals[3]) {
  vec3 offset = vec_sub(at, piece->origin);
  switch (piece->kind) {
  case BC_TRIANGLE:
    normals[0] = toward(sf_triangle_normal(piece->corners), vec_sub(offset, piece->corners[0]));
    return vec_is_zero(normals[0]) ? 0 : 1;
  case BC_CYLINDER:
    normals[0] = toward(piece->axes[1], offset);
    return 1;
  case BC_BOX:
    for (int i = 0; i < 3; i++) {
      normals[i] = toward(piece->axes[i], offset);
    }
    return 3;
  default:
    return 0;
  }
}

/* Searches for the direction that shows the widest gap. Every direction gives a true lower bound, so a
 * poor candidate, from EPA for one, can do no harm. */
typedef struct search {
  const sf_convex *body, *piece;
  vec3 at;
  sf_separation best;
} search;

static void try_direction(search *s, vec3 normal, bool on_face, double handicap) {
  double gap = sf_gap_along(s->body, s->at, s->piece, normal);
  if (gap > s->best.gap - handicap) {
    s->best = (sf_separation){gap, normal, s->best.point, on_face};
  }
}

static void try_both_ways(search *s, vec3 direction) {
  if (vec_length_squared(direction) > PARALLEL_SINE_SQUARED) {
    vec3 normal = vec_unit(direction);
    try_direction(s, normal, false, 0);
    try_direction(s, vec_negate(normal), false, 0);
  }
}

static void try_gjk(search *s) {
  sf_convex placed = *s->body;
  placed.origin = s->at;
  vec3 normal, on_core;
  if (placed.radius + s->piece->radius > 0 && bc_closest(&placed, s->piece, &normal, &on_core)) {
    s->best.point = vec_add_scaled(on_core, normal, s->piece->radius);
    try_direction(s, normal, false, 0);
  }
}

/* A face wins a tie that only rounding would decide. */
static void try_faces(search *s, double least_cosine) {
  vec3 faces[3], near = s->best.normal;
  double rounding = SF_ROUNDING * (sf_convex_magnitude(s->piece) + vec_largest(s->at) + s->body->half.y);
  for (int i = 0; s->body->kind == BC_BOX && i < 3; i++) {
    vec3 face = toward(s->body->axes[i], near);
    if (vec_dot(face, near) >= least_cosine) {
      try_direction(s, face, false, rounding);
    }
  }
  for (int i = sf_faces_toward(s->piece, s->at, faces) - 1; i >= 0; i--) {
    if (vec_dot(faces[i], near) >= least_cosine) {
      try_direction(s, faces[i], true, rounding);
    }
  }
}

static search start_search(const sf_convex *body, vec3 at, const sf_convex *piece) {
  return (search){body, piece, at, {.gap = -HUGE_VAL, .normal = body->axes[1], .point = at}};
}

/* The cores overlap. A triangle is left along its normal, on the side where the body's centre is: a way
 * out past its edge would lead straight into its neighbour. */
static sf_separation shortest_way_out(const sf_convex *body, vec3 at, const sf_convex *piece) {
  search s = start_search(body, at, piece);
  vec3 faces[3];
  if (piece->kind == BC_TRIANGLE && sf_faces_toward(piece, at, faces) > 0) {
    try_direction(&s, faces[0], true, 0);
    return s.best;
  }
  try_both_ways(&s, body->axes[0]);
  try_both_ways(&s, body->axes[1]);
  for (int i = 0; i < 3 && piece->kind != BC_TRIANGLE; i++) {
    try_both_ways(&s, vec_cross(body->axes[1], piece->axes[i]));
  }
  if (piece->kind == BC_CYLINDER || !sf_separation_is_exact(body, piece)) {
    try_gjk(&s);
  }
  try_faces(&s, -1);
  return s.best;
}

static sf_separation separate_by_gjk(const sf_convex *body, vec3 at, const sf_convex *piece) {
  search s = start_search(body, at, piece);
  try_gjk(&s);
  try_faces(&s, NEAR_FACE_COSINE);
  return s.best.gap > -(body->radius + piece->radius) ? s.best : shortest_way_out(body, at, piece);
}

sf_separation sf_separate(const sf_convex *body, vec3 at, const sf_convex *piece) {
  if (!sf_separation_is_exact(body, piece)) {
    return separate_by_gjk(body, at, piece);
  }
  vec3 half = vec_scale(body->axes[1], body->half.y);
  sf_closest closest = sf_closest_to_segment(piece, vec_sub(at, half), vec_scale(half, 2));
  if (closest.distance == 0) {
    sf_separation way_out = shortest_way_out(body, at, piece);
    way_out.point = closest.point;
    return way_out;
  }
  return (sf_separation){closest.distance - body->radius - piece->radius, closest.normal,
                         vec_add_scaled(closest.point, closest.normal, piece->radius), closest.on_face};
}
