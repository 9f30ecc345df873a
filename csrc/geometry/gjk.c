/* GJK, for the pairs that have no closed form. Bullet's takes its direction from the closest point, which for
 * a body 2 m tall and 2 cm away left normals up to 3e-4 off and gaps half a millimetre short. Here it comes
 * from cross products of the simplex's edges, which stay exact however small the distance. */
#include "geometry/gjk.h"

/* On a curved piece each iteration halves the error. A flat piece needs fewer. */
enum { MAX_GJK_ITERATIONS = 64 };

/* A point of the Minkowski difference: a point of the body minus a point of the piece. */
typedef struct vertex {
  vec3 difference, on_piece;
} vertex;

/* The newest vertex is first. `nearest` is the point of the simplex that is nearest to the origin. */
typedef struct simplex {
  int count;
  vertex vertices[4];
  vec3 nearest, on_piece;
} simplex;

static bool nearest_on_edge(vertex a, vertex b, simplex *result) {
  vec3 edge = vec_sub(b.difference, a.difference);
  double squared = vec_length_squared(edge), along = -vec_dot(a.difference, edge);
  if (along <= 0 || along >= squared) {
    return false;
  }
  vec3 nearest = vec_scale(vec_cross(vec_cross(edge, a.difference), edge), 1 / squared);
  *result = (simplex){2, {a, b}, nearest, vec_lerp(a.on_piece, b.on_piece, along / squared)};
  return true;
}

/* The two shortest edges give the most exact cross product. */
static vec3 area_normal(vec3 a, vec3 b, vec3 c) {
  vec3 ab = vec_sub(b, a), bc = vec_sub(c, b), ca = vec_sub(a, c);
  double x = vec_length_squared(ab), y = vec_length_squared(bc), z = vec_length_squared(ca);
  return x >= y && x >= z ? vec_cross(bc, ca) : y >= z ? vec_cross(ca, ab) : vec_cross(ab, bc);
}

static bool nearest_on_triangle(vertex a, vertex b, vertex c, simplex *result) {
  vec3 p = a.difference, q = b.difference, r = c.difference, normal = area_normal(p, q, r);
  double u = vec_dot(normal, vec_cross(q, vec_sub(r, q))), v = vec_dot(normal, vec_cross(r, vec_sub(p, r)));
  double w = vec_dot(normal, vec_cross(p, vec_sub(q, p))), whole = u + v + w;
  if (u < 0 || v < 0 || w < 0 || !(whole > 0)) {
    return false;
  }
  vec3 on_piece =
      vec_add_scaled(vec_lerp(a.on_piece, b.on_piece, v / whole), vec_sub(c.on_piece, a.on_piece), w / whole);
  *result =
      (simplex){3, {a, b, c}, vec_scale(normal, vec_dot(normal, p) / vec_length_squared(normal)), on_piece};
  return true;
}

static bool is_origin_beyond(vertex a, vertex b, vertex c, vertex opposite) {
  vec3 normal = area_normal(a.difference, b.difference, c.difference);
  return vec_dot(normal, a.difference) * vec_dot(normal, vec_sub(opposite.difference, a.difference)) >= 0;
}

static void keep_nearer(simplex *best, const simplex *other) {
  if (best->count == 0 || vec_length_squared(other->nearest) < vec_length_squared(best->nearest)) {
    *best = *other;
  }
}

/* Adds a vertex, and keeps the face, edge or corner of it that is nearest. False if the origin is inside. */
static bool grow(simplex *s, vertex added) {
  const vertex *old = s->vertices;
  simplex best = {.count = 0}, other;
  bool is_outside = s->count < 3;
  if (s->count == 2 && nearest_on_triangle(added, old[0], old[1], &other)) {
    best = other;
  }
  for (int i = 0; s->count == 3 && i < 3; i++) {
    if (is_origin_beyond(added, old[i], old[(i + 1) % 3], old[(i + 2) % 3])) {
      is_outside = true;
      if (nearest_on_triangle(added, old[i], old[(i + 1) % 3], &other)) {
        keep_nearer(&best, &other);
      }
    }
  }
  bool has_face = best.count > 0;
  for (int i = 0; !has_face && i < s->count; i++) {
    if (nearest_on_edge(added, old[i], &other)) {
      keep_nearer(&best, &other);
    }
  }
  *s = best.count > 0 ? best : (simplex){1, {added}, added.difference, added.on_piece};
  return is_outside;
}

sf_closest sf_closest_by_gjk(const sf_convex *piece, const sf_convex *body, vec3 at) {
  vec3 to_piece = vec_sub(piece->origin, at);
  /* A triangle's `half` is never set. */
  double piece_size = piece->kind == BC_TRIANGLE ? 0 : vec_largest(piece->half);
  double noise = SF_PRODUCT_ROUNDING * (piece_size + vec_largest(body->half) + vec_largest(to_piece));
  vec3 direction = vec_is_zero(to_piece) ? body->axes[1] : vec_unit(vec_negate(to_piece));
  sf_closest best = {.distance = 0};
  simplex s = {.count = 0};
  for (int i = 0; i < MAX_GJK_ITERATIONS; i++) {
    vertex added = {.on_piece = vec_add(to_piece, bc_support(piece, direction))};
    added.difference = vec_sub(bc_support(body, vec_negate(direction)), added.on_piece);
    /* The gap along any direction is a lower bound, and the simplex gives an upper one. */
    double gap = vec_dot(added.difference, direction);
    if (gap > best.distance && gap > noise) {
      best = (sf_closest){.distance = gap, .normal = direction};
    }
    if ((i > 0 && vec_length(s.nearest) - best.distance <= noise) || !grow(&s, added) ||
        vec_is_zero(s.nearest)) {
      break;
    }
    direction = vec_unit(s.nearest);
  }
  best.point = vec_add(at, s.on_piece);
  return best;
}
