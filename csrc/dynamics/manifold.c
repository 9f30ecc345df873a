#include "dynamics/manifold.h"

/* These are shares of the body's thickness. The core lies this far inside it; */
#define CORE_FRACTION 0.02
/* it touches when it is this near; */
#define TOUCH_FRACTION 1e-4
/* and it rides onto a face that stands no higher than this above its own. */
#define LIP_FRACTION 0.005
/* A shape's outline is what reaches furthest when the direction leans by this much (the tangent). */
#define OUTLINE_LEAN 0.1
#define WIDE_LEAN 1.5
/* A flat face that is nearer than this (the cosine) to facing a direction is the outline toward it. */
#define FACING_COSINE 0.7
enum { MAX_ADVANCES = 12 };

sf_cored sf_with_core(const sf_convex *shape, double thickness) {
  sf_cored body = {*shape, *shape, thickness};
  double inset = CORE_FRACTION * thickness;
  if (shape->kind == BC_HULL) {
    vec3 middle = VEC_ZERO;
    for (int i = 0; i < shape->point_count; i++) {
      middle = vec_add_scaled(middle, shape->points[i], 1.0 / shape->point_count);
    }
    double fraction = inset / vec_largest(bounds_half(sf_convex_bounds(shape)));
    body.core.origin = vec_add_scaled(shape->origin, axes_to_world(shape->axes, middle), fraction);
    for (int i = 0; i < 3; i++) {
      body.core.axes[i] = vec_scale(shape->axes[i], 1 - fraction);
    }
  } else if (shape->kind != BC_SEGMENT) {
    body.core.half = vec_max(vec_sub(shape->half, (vec3){inset, inset, inset}), VEC_ZERO);
  }
  body.core.radius += shape->kind != BC_SEGMENT ? inset : 0;
  return body;
}

static double gap_along(const sf_convex *body, const sf_convex *piece, vec3 normal) {
  return -sf_convex_reach(body, vec_negate(normal), body->origin) -
         sf_convex_reach(piece, normal, body->origin);
}

/* A flat body that slides from one face onto the next meets the edge between them head on. */
static void prefer_face(const sf_cored *body, const sf_convex *piece, sf_manifold *manifold) {
  vec3 faces[3];
  int count = sf_faces_toward(piece, vec_add(body->core.origin, manifold->advance), faces);
  double lip = (body->shape.kind == BC_SEGMENT ? 0 : LIP_FRACTION) * body->thickness;
  double widest = manifold->gap + vec_dot(manifold->advance, manifold->normal) - lip;
  for (int i = 0; i < count; i++) {
    double gap = gap_along(&body->shape, piece, faces[i]);
    double gap_there = gap + vec_dot(manifold->advance, faces[i]);
    if (gap_there >= widest && (manifold->touches || gap >= manifold->gap)) {
      widest = gap_there;
      manifold->normal = faces[i];
      manifold->gap = gap;
    }
  }
}

/* The least gap along a normal that a move leaves. */
static double gap_left(double gap, vec3 normal, vec3 delta) {
  return gap + sf_min(vec_dot(delta, normal), 0);
}

/* Much cheaper than GJK, and enough for most of the pieces that bounds let through. */
static bool is_beyond_a_face(const sf_convex *owner, const sf_convex *other, vec3 delta, double margin) {
  vec3 faces[3];
  vec3 middle = other->kind == BC_TRIANGLE ? vec_add(other->origin, other->corners[0]) : other->origin;
  for (int i = sf_faces_toward(owner, middle, faces) - 1; i >= 0; i--) {
    if (gap_left(gap_along(other, owner, faces[i]), faces[i], delta) > margin) {
      return true;
    }
  }
  return false;
}

bool sf_find_manifold(const sf_cored *body, vec3 delta, double margin, const sf_convex *piece,
                      sf_manifold *manifold) {
  if (is_beyond_a_face(piece, &body->shape, delta, margin) ||
      is_beyond_a_face(&body->shape, piece, vec_negate(delta), margin)) {
    return false;
  }
  sf_convex core = body->core;
  double fraction = 0;
  for (int i = 0; i < MAX_ADVANCES; i++) {
    manifold->advance = vec_scale(delta, fraction);
    core.origin = vec_add(body->core.origin, manifold->advance);
    vec3 normal, on_core;
    if (!bc_closest(&core, piece, &normal, &on_core)) {
      return i > 0;
    }
    manifold->normal = normal;
    manifold->point = vec_add_scaled(on_core, normal, piece->radius);
    manifold->gap = gap_along(&body->shape, piece, normal);
    manifold->distance = i == 0 ? gap_along(&core, piece, normal) : manifold->distance;
    double closing = -vec_dot(delta, normal);
    manifold->touches = manifold->gap - closing * fraction <= TOUCH_FRACTION * body->thickness;
    if (manifold->touches || manifold->gap >= closing) {
      break;
    }
    fraction = manifold->gap / closing;
  }
  prefer_face(body, piece, manifold);
  return gap_left(manifold->gap, manifold->normal, delta) <= margin;
}

/* ---- Points ---- */

typedef struct outline {
  int count;
  vec3 corners[SF_MAX_MANIFOLD_POINTS - 1];
} outline;

void sf_directions_round(vec3 normal, vec3 directions[SF_POLYGON_DIRECTIONS]) {
  static const double COSINE = 0.9238795325112867, SINE = 0.3826834323650898; /* of a sixteenth of a turn */
  vec3 x = vec_perpendicular(normal), y = vec_cross(normal, x);
  directions[0] = vec_add_scaled(vec_scale(x, COSINE), y, SINE);
  directions[1] = vec_add_scaled(vec_scale(x, SINE), y, COSINE);
  for (int i = 2; i < SF_POLYGON_DIRECTIONS; i++) {
    directions[i] = vec_cross(normal, directions[i - 2]);
  }
}

static void add_corner(outline *o, vec3 corner) {
  bool is_known =
      o->count > 0 && (vec_equal(corner, o->corners[0]) || vec_equal(corner, o->corners[o->count - 1]));
  if (!is_known && o->count < SF_MAX_MANIFOLD_POINTS - 1) {
    o->corners[o->count++] = corner;
  }
}

/* The face, edge or corner that a shape shows along a direction, with the shape's origin put at `origin`. */
static outline outline_toward(const sf_convex *shape, vec3 origin, vec3 direction, double tangent) {
  outline o = {.count = 0};
  origin = vec_add_scaled(origin, direction, shape->radius);
  if (shape->kind == BC_TRIANGLE &&
      fabs(vec_dot(sf_triangle_normal(shape->corners), direction)) > FACING_COSINE) {
    for (int i = 0; i < 3; i++) {
      add_corner(&o, vec_add(origin, shape->corners[i]));
    }
    return o;
  }
  /* Leaning round a cylinder's side would give it facets. */
  bool rolls = shape->kind == BC_CYLINDER && fabs(vec_dot(shape->axes[1], direction)) < FACING_COSINE;
  vec3 leans[SF_POLYGON_DIRECTIONS];
  sf_directions_round(direction, leans);
  for (int i = 0; i < SF_POLYGON_DIRECTIONS; i++) {
    vec3 lean = rolls ? vec_scale(shape->axes[1], i == 0 ? 1 : -1) : leans[i];
    add_corner(&o, vec_add(origin, bc_support(shape, vec_add_scaled(direction, lean, tangent))));
  }
  return o;
}

/* Square to the outline, and as long as twice its area. */
static vec3 area_of(const outline *o) {
  vec3 area = VEC_ZERO;
  for (int i = 2; i < o->count; i++) {
    area = vec_add(
        area, vec_cross(vec_sub(o->corners[i - 1], o->corners[0]), vec_sub(o->corners[i], o->corners[0])));
  }
  return area;
}

/* Keeps what lies on the inner side of a plane. */
static outline cut(const outline *o, vec3 on_plane, vec3 inward) {
  outline kept = {.count = 0};
  for (int i = 0; i < o->count; i++) {
    vec3 from = o->corners[i], to = o->corners[(i + 1) % o->count];
    double from_depth = vec_dot(vec_sub(from, on_plane), inward),
           to_depth = vec_dot(vec_sub(to, on_plane), inward);
    if (from_depth >= 0) {
      add_corner(&kept, from);
    }
    if ((from_depth < 0) != (to_depth < 0)) {
      add_corner(&kept, vec_lerp(from, to, from_depth / (from_depth - to_depth)));
    }
  }
  return kept;
}

/* The part of an outline that lies over a face, as seen along the normal. Each gap is its height over the
 * face. */
static int points_over(outline o, const outline *face, vec3 normal, sf_manifold_point *points) {
  vec3 area = area_of(face), winding = vec_toward(normal, area);
  for (int i = 0; i < face->count; i++) {
    vec3 edge = vec_sub(face->corners[(i + 1) % face->count], face->corners[i]);
    o = cut(&o, face->corners[i], vec_cross(winding, edge));
  }
  for (int i = 0; i < o.count; i++) {
    double height = vec_dot(vec_sub(o.corners[i], face->corners[0]), area) / vec_dot(normal, area);
    points[i] = (sf_manifold_point){o.corners[i], height};
  }
  return o.count;
}

static bool is_face(const outline *o, vec3 normal) {
  vec3 area = area_of(o);
  return fabs(vec_dot(area, normal)) > FACING_COSINE * vec_length(area);
}

int sf_manifold_points(const sf_cored *body, const sf_convex *piece, const sf_manifold *manifold,
                       bool is_wide, sf_manifold_point points[SF_MAX_MANIFOLD_POINTS]) {
  vec3 normal = manifold->normal, origin = vec_add(body->shape.origin, manifold->advance);
  double lean = is_wide ? WIDE_LEAN : OUTLINE_LEAN;
  outline face = outline_toward(piece, piece->origin, normal, OUTLINE_LEAN);
  bool is_over_piece = is_face(&face, normal);
  if (!is_over_piece) {
    face = outline_toward(&body->shape, origin, vec_negate(normal), OUTLINE_LEAN);
    if (!is_face(&face, normal)) {
      return 0;
    }
  }
  outline over = is_over_piece ? outline_toward(&body->shape, origin, vec_negate(normal), lean)
                               : outline_toward(piece, piece->origin, normal, lean);
  int count = points_over(over, &face, normal, points);
  for (int i = 0; i < count; i++) {
    double height = points[i].gap;
    points[i].point = vec_add_scaled(points[i].point, normal, is_over_piece ? -height : 0);
    points[i].gap = (is_over_piece ? height : -height) - vec_dot(manifold->advance, normal);
  }
  return count;
}
