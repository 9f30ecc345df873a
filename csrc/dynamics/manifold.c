#include "dynamics/manifold.h"

#include "dynamics/box_manifold.h"

/* A shape's supporting face is a polygon made of its support points, along directions that lean from the
 * normal by this much (the tangent). The wide polygon also has the corners that a tumble would bring down
 * next. */
#define NARROW_LEAN 0.1
#define WIDE_LEAN 1.5
/* A flat face is itself the supporting face if its normal is this close (the cosine) to the direction. */
#define FACING_COSINE 0.7
enum { MAX_MANIFOLD_ADVANCES = 12 };

sf_cored_shape sf_with_core(const sf_convex *shape, double thickness) {
  sf_cored_shape body = {*shape, *shape, thickness};
  double inset = SF_CONTACT_MARGIN_FRACTION * thickness;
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

sf_convex sf_moved_shape(sf_convex shape, const sf_pose *from, const sf_pose *to) {
  if (!pose_equal(from, to)) {
    quat turn = quat_multiply(to->rotation, quat_inverse(from->rotation));
    shape.origin = vec_add(to->position, quat_rotate(turn, vec_sub(shape.origin, from->position)));
    for (int i = 0; i < 3; i++) {
      shape.axes[i] = quat_rotate(turn, shape.axes[i]);
    }
  }
  return shape;
}

double sf_gap_between(const sf_convex *body, const sf_convex *piece, vec3 normal) {
  return -sf_convex_reach(body, vec_negate(normal), body->origin) -
         sf_convex_reach(piece, normal, body->origin);
}

/* A flat body that slides from one face onto the next would hit the edge between them head on. The face's own
 * normal lets it slide on. The body may reach under that face's plane without touching the piece, so the
 * nearest point keeps its true gap. Otherwise a body on a ridge would be lifted and dropped for ever. */
static void prefer_face(const sf_cored_shape *body, const sf_convex *piece, sf_manifold *manifold) {
  vec3 faces[3];
  int count = sf_face_normals_toward(piece, vec_add(body->core.origin, manifold->advance), faces);
  double lip = (body->shape.kind == BC_SEGMENT ? 0 : SF_LIP_FRACTION) * body->thickness;
  double true_gap = manifold->gap + vec_dot(manifold->advance, manifold->normal), widest = true_gap - lip;
  for (int i = 0; i < count; i++) {
    double gap = sf_gap_between(&body->shape, piece, faces[i]);
    double gap_there = gap + vec_dot(manifold->advance, faces[i]);
    if (gap_there >= widest && (manifold->touches || gap >= manifold->gap)) {
      widest = gap_there;
      manifold->normal = faces[i];
      manifold->gap = gap;
      manifold->point_gap = gap + sf_max(true_gap - gap_there, 0);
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
  for (int i = sf_face_normals_toward(owner, middle, faces) - 1; i >= 0; i--) {
    if (gap_left(sf_gap_between(other, owner, faces[i]), faces[i], delta) > margin) {
      return true;
    }
  }
  return false;
}

static bool is_sharp_box(const sf_convex *shape) {
  return shape->kind == BC_BOX && shape->radius == 0;
}

bool sf_find_manifold(const sf_cored_shape *body, vec3 delta, double margin, const sf_convex *piece,
                      sf_manifold *manifold) {
  if (is_sharp_box(&body->shape) && is_sharp_box(piece)) {
    sf_box_result result =
        sf_find_box_manifold(&body->shape, body->thickness, delta, margin, piece, manifold);
    if (result != SF_BOXES_UNDECIDED) {
      return result == SF_BOXES_NEAR;
    }
  }
  manifold->is_of_boxes = false;
  if (is_beyond_a_face(piece, &body->shape, delta, margin) ||
      is_beyond_a_face(&body->shape, piece, vec_negate(delta), margin)) {
    return false;
  }
  sf_convex core = body->core;
  double fraction = 0;
  for (int i = 0; i < MAX_MANIFOLD_ADVANCES; i++) {
    manifold->advance = vec_scale(delta, fraction);
    core.origin = vec_add(body->core.origin, manifold->advance);
    vec3 normal, on_core;
    if (!bc_closest(&core, piece, &normal, &on_core)) {
      return i > 0;
    }
    manifold->normal = normal;
    manifold->point = vec_add_scaled(on_core, normal, piece->radius);
    manifold->gap = manifold->point_gap = sf_gap_between(&body->shape, piece, normal);
    manifold->distance = i == 0 ? sf_gap_between(&core, piece, normal) : manifold->distance;
    double closing = -vec_dot(delta, normal);
    manifold->touches = manifold->gap - closing * fraction <= SF_MANIFOLD_TOUCH_FRACTION * body->thickness;
    if (manifold->touches || manifold->gap >= closing) {
      break;
    }
    fraction = manifold->gap / closing;
  }
  prefer_face(body, piece, manifold);
  return gap_left(manifold->gap, manifold->normal, delta) <= margin;
}

/* ---- Points ---- */

typedef struct polygon {
  int count;
  vec3 corners[SF_MAX_MANIFOLD_POINTS - 1];
} polygon;

void sf_directions_around(vec3 normal, vec3 directions[SF_POLYGON_DIRECTIONS]) {
  static const double COSINE = 0.9238795325112867, SINE = 0.3826834323650898; /* of a sixteenth of a turn */
  vec3 x = vec_perpendicular(normal), y = vec_cross(normal, x);
  directions[0] = vec_add_scaled(vec_scale(x, COSINE), y, SINE);
  directions[1] = vec_add_scaled(vec_scale(x, SINE), y, COSINE);
  for (int i = 2; i < SF_POLYGON_DIRECTIONS; i++) {
    directions[i] = vec_cross(normal, directions[i - 2]);
  }
}

static void add_corner(polygon *p, vec3 corner) {
  bool is_known =
      p->count > 0 && (vec_equal(corner, p->corners[0]) || vec_equal(corner, p->corners[p->count - 1]));
  if (!is_known && p->count < SF_MAX_MANIFOLD_POINTS - 1) {
    p->corners[p->count++] = corner;
  }
}

/* The face, edge or corner of a shape that is furthest along a direction, with the shape's origin put at
 * `origin`. */
static polygon supporting_face(const sf_convex *shape, vec3 origin, vec3 direction, double tangent) {
  polygon p = {.count = 0};
  origin = vec_add_scaled(origin, direction, shape->radius);
  if (shape->kind == BC_TRIANGLE &&
      fabs(vec_dot(sf_triangle_normal(shape->corners), direction)) > FACING_COSINE) {
    for (int i = 0; i < 3; i++) {
      add_corner(&p, vec_add(origin, shape->corners[i]));
    }
    return p;
  }
  /* Leaning around a cylinder's side would give it facets. */
  bool rolls = shape->kind == BC_CYLINDER && fabs(vec_dot(shape->axes[1], direction)) < FACING_COSINE;
  vec3 leans[SF_POLYGON_DIRECTIONS];
  sf_directions_around(direction, leans);
  for (int i = 0; i < SF_POLYGON_DIRECTIONS; i++) {
    vec3 lean = rolls ? vec_scale(shape->axes[1], i == 0 ? 1 : -1) : leans[i];
    add_corner(&p, vec_add(origin, bc_support(shape, vec_add_scaled(direction, lean, tangent))));
  }
  return p;
}

/* A vector that is perpendicular to the polygon, and as long as twice its area. */
static vec3 area_of(const polygon *p) {
  vec3 area = VEC_ZERO;
  for (int i = 2; i < p->count; i++) {
    area = vec_add(
        area, vec_cross(vec_sub(p->corners[i - 1], p->corners[0]), vec_sub(p->corners[i], p->corners[0])));
  }
  return area;
}

/* Keeps what lies on the inner side of a plane. */
static polygon clip_polygon(const polygon *p, vec3 on_plane, vec3 inward) {
  polygon kept = {.count = 0};
  for (int i = 0; i < p->count; i++) {
    vec3 from = p->corners[i], to = p->corners[(i + 1) % p->count];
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

/* The part of a polygon that lies over a face, as seen along the normal. Each gap is its height over the
 * face. */
static int points_over(polygon p, const polygon *face, vec3 normal, sf_manifold_point *points) {
  vec3 area = area_of(face), winding = vec_toward(normal, area);
  for (int i = 0; i < face->count; i++) {
    vec3 edge = vec_sub(face->corners[(i + 1) % face->count], face->corners[i]);
    p = clip_polygon(&p, face->corners[i], vec_cross(winding, edge));
  }
  for (int i = 0; i < p.count; i++) {
    double height = vec_dot(vec_sub(p.corners[i], face->corners[0]), area) / vec_dot(normal, area);
    points[i] = (sf_manifold_point){p.corners[i], height};
  }
  return p.count;
}

static bool is_face(const polygon *p, vec3 normal) {
  vec3 area = area_of(p);
  return fabs(vec_dot(area, normal)) > FACING_COSINE * vec_length(area);
}

int sf_manifold_points(const sf_cored_shape *body, const sf_convex *piece, const sf_manifold *manifold,
                       bool is_wide, sf_manifold_point points[SF_MAX_MANIFOLD_POINTS]) {
  if (manifold->is_of_boxes) {
    return is_wide ? 0 : sf_box_manifold_points(&body->shape, piece, manifold, points);
  }
  vec3 normal = manifold->normal, origin = vec_add(body->shape.origin, manifold->advance);
  double lean = is_wide ? WIDE_LEAN : NARROW_LEAN;
  polygon face = supporting_face(piece, piece->origin, normal, NARROW_LEAN);
  bool is_over_piece = is_face(&face, normal);
  if (!is_over_piece) {
    face = supporting_face(&body->shape, origin, vec_negate(normal), NARROW_LEAN);
    if (!is_face(&face, normal)) {
      return 0;
    }
  }
  polygon over = is_over_piece ? supporting_face(&body->shape, origin, vec_negate(normal), lean)
                               : supporting_face(piece, piece->origin, normal, lean);
  int count = points_over(over, &face, normal, points);
  for (int i = 0; i < count; i++) {
    double height = points[i].gap;
    points[i].point = vec_add_scaled(points[i].point, normal, is_over_piece ? -height : 0);
    points[i].gap = (is_over_piece ? height : -height) - vec_dot(manifold->advance, normal);
  }
  return count;
}
