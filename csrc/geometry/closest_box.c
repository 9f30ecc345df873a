/* A piece comes nearest to a box either on a face under a corner of the box, or on one of its own edges. Both
 * cases are a segment against a solid, which closest.c has. */
#include "geometry/closest_box.h"

static void keep_nearer(sf_closest *best, sf_closest other) {
  if (other.distance < best->distance) {
    *best = other;
  }
}

static sf_closest from_edge(vec3 start, vec3 span, const sf_convex *box) {
  sf_closest closest = sf_closest_to_segment(box, start, span);
  return (sf_closest){closest.distance, vec_negate(closest.normal),
                      vec_add_scaled(closest.point, closest.normal, closest.distance), false};
}

static void try_edge(sf_closest *best, vec3 start, vec3 span, const sf_convex *box) {
  vec3 across = vec_sub(box->origin, start);
  double squared = vec_length_squared(span);
  across =
      squared > 0 ? vec_add_scaled(across, span, -sf_clamp(vec_dot(across, span) / squared, 0, 1)) : across;
  if (vec_length(across) - vec_length(box->half) < best->distance) {
    keep_nearer(best, from_edge(start, span, box));
  }
}

static void try_edges(sf_closest *best, const sf_convex *piece, const sf_convex *box) {
  if (piece->kind == BC_TRIANGLE) {
    for (int i = 0; i < 3; i++) {
      vec3 span = vec_sub(piece->corners[(i + 1) % 3], piece->corners[i]);
      try_edge(best, vec_add(piece->origin, piece->corners[i]), span, box);
    }
    return;
  }
  const vec3 half[3] = {vec_scale(piece->axes[0], piece->half.x), vec_scale(piece->axes[1], piece->half.y),
                        vec_scale(piece->axes[2], piece->half.z)};
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < 4; i++) {
      vec3 offset = vec_add(vec_scale(half[(axis + 1) % 3], i < 2 ? 1 : -1),
                            vec_scale(half[(axis + 2) % 3], i % 2 ? 1 : -1));
      try_edge(best, vec_add(piece->origin, vec_sub(offset, half[axis])), vec_scale(half[axis], 2), box);
    }
  }
}

static sf_closest to_polytope(const sf_convex *piece, const sf_convex *box) {
  sf_closest best = {.distance = HUGE_VAL};
  double noise = SF_PRODUCT_ROUNDING * (sf_convex_magnitude(piece) + vec_largest(box->half));
  vec3 faces[3], widest = VEC_ZERO;
  double widest_gap = 0;
  for (int i = sf_face_normals_toward(piece, box->origin, faces) - 1; i >= 0; i--) {
    vec3 corner = bc_support(box, vec_negate(faces[i]));
    double gap = vec_dot(corner, faces[i]) - sf_convex_reach(piece, faces[i], box->origin);
    keep_nearer(&best, sf_closest_to_segment(piece, vec_add(box->origin, corner), vec_negate(corner)));
    if (gap > widest_gap) {
      widest_gap = gap;
      widest = faces[i];
    }
  }
  if (best.distance > widest_gap + noise) {
    try_edges(&best, piece, box);
  }
  bool on_face = widest_gap > 0 && best.distance <= widest_gap + noise;
  return (sf_closest){on_face ? widest_gap : best.distance, on_face ? widest : best.normal, best.point,
                      on_face};
}

/* A box's core is only a skin away from what it touches, so rounding would tilt the normal. Working about
 * the box's own centre keeps that small however far from the origin it is. */
sf_closest sf_closest_to_box(const sf_convex *piece, const sf_convex *box) {
  sf_convex centred = *box, near = *piece;
  centred.origin = VEC_ZERO;
  centred.radius = 0;
  near.origin = vec_sub(piece->origin, box->origin);
  sf_closest closest;
  if (piece->kind == BC_SEGMENT) {
    vec3 half = vec_scale(piece->axes[1], piece->half.y);
    closest = from_edge(vec_sub(near.origin, half), vec_scale(half, 2), &centred);
  } else {
    near.radius = 0;
    closest = to_polytope(&near, &centred);
  }
  closest.point = vec_add(closest.point, box->origin);
  return closest;
}
