#include "dynamics/box_manifold.h"

#include "base/inline.h"

/* Edges at a smaller angle than this (the sine) give no axis. A face's axis is as good there. */
#define PARALLEL_EDGE_SINE 1e-3
enum { FACE_AXES = 6, MAX_AXES = FACE_AXES + 9, MAX_CORNERS = 8 };

/* The two boxes as seen along a direction that points at the body. */
typedef struct axis {
  vec3 direction;
  double gap, closing;
  double reach; /* of both boxes together */
} axis;

typedef struct axis_list {
  vec3 offset, delta;
  double margin, least_overlap;
  int count;
  axis axes[MAX_AXES];
} axis_list;

/* False if the axis shows that the boxes stay apart. */
static inline bool add_axis(axis_list *list, vec3 direction, double reach) {
  double distance = vec_dot(list->offset, direction);
  direction = vec_scale(direction, copysign(1, distance));
  axis added = {direction, fabs(distance) - reach, -vec_dot(list->delta, direction), reach};
  list->axes[list->count++] = added;
  return added.gap - sf_max(added.closing, 0) <= list->margin;
}

/* Boxes that stay beside each other along two axes meet only edge to edge, as diagonal neighbours in a wall
 * do. They have no area to press on. */
static bool stay_diagonal(const axis_list *list) {
  int count = 0;
  for (int i = 0; i < 3; i++) {
    count += list->axes[i].gap - sf_max(list->axes[i].closing, 0) > -list->least_overlap;
  }
  return count >= 2;
}

/* The piece's faces come first, then the body's, and then the pairs of edges. */
static bool list_axes(axis_list *list, const sf_convex *body, const sf_convex *piece) {
  double a[3] = {piece->half.x, piece->half.y, piece->half.z},
         b[3] = {body->half.x, body->half.y, body->half.z};
  double cosines[3][3];
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++) {
      cosines[i][j] = fabs(vec_dot(piece->axes[i], body->axes[j]));
    }
    if (!add_axis(list, piece->axes[i],
                  a[i] + b[0] * cosines[i][0] + b[1] * cosines[i][1] + b[2] * cosines[i][2])) {
      return false;
    }
  }
  if (stay_diagonal(list)) {
    return false;
  }
  for (int j = 0; j < 3; j++) {
    if (!add_axis(list, body->axes[j],
                  b[j] + a[0] * cosines[0][j] + a[1] * cosines[1][j] + a[2] * cosines[2][j])) {
      return false;
    }
  }
  static const int NEXT[] = {1, 2, 0, 1};
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++) {
      vec3 across = vec_cross(piece->axes[i], body->axes[j]);
      double squared_sine = vec_length_squared(across);
      if (squared_sine > PARALLEL_EDGE_SINE * PARALLEL_EDGE_SINE) {
        int i1 = NEXT[i], i2 = NEXT[i + 1], j1 = NEXT[j], j2 = NEXT[j + 1];
        double reach =
            a[i1] * cosines[i2][j] + a[i2] * cosines[i1][j] + b[j1] * cosines[i][j2] + b[j2] * cosines[i][j1];
        double scale = 1 / sqrt(squared_sine);
        if (!add_axis(list, vec_scale(across, scale), reach * scale)) {
          return false;
        }
      }
    }
  }
  return true;
}

/* When the last gap closes, as a fraction of the move. It is over 1 if some gap stays open. */
static double fraction_at_touch(const axis_list *list, double tolerance) {
  double fraction = 0;
  for (const axis *a = list->axes; a < list->axes + list->count; a++) {
    if (a->gap > tolerance && a->gap > fraction * a->closing) {
      if (a->gap >= a->closing) {
        return HUGE_VAL;
      }
      fraction = a->gap / a->closing;
    }
  }
  return fraction;
}

/* The axis with the widest gap after a fraction of the move, or with the widest all through it. Another axis
 * must beat the piece's faces by `lip`, and edges must beat all faces, or the choice would flicker. */
static const axis *widest_axis(const axis_list *list, double fraction, double lip) {
  const axis *best = list->axes;
  double widest = -HUGE_VAL;
  for (int i = 0; i < list->count; i++) {
    const axis *a = &list->axes[i];
    double gap = a->gap - (fraction > 1 ? sf_max(a->closing, 0) : a->closing * fraction);
    widest += i == FACE_AXES / 2 || i == FACE_AXES ? lip / 2 : 0;
    if (gap > widest) {
      best = a;
      widest = gap;
    }
  }
  return best;
}

static bool has_passed_by(const axis_list *list, double fraction, double tolerance) {
  for (const axis *a = list->axes; a < list->axes + list->count; a++) {
    if (fabs(a->gap + a->reach - a->closing * fraction) - a->reach > tolerance) {
      return true;
    }
  }
  return false;
}

/* As if the body's edges were rounded, so that a tile under it is nearer than one that only meets its edge.
 */
static double rounded_distance(const axis_list *list, double rounding) {
  const axis *faces = list->axes;
  vec3 gaps = {faces[0].gap + rounding, faces[1].gap + rounding, faces[2].gap + rounding};
  double widest = sf_max(gaps.x, sf_max(gaps.y, gaps.z));
  return (widest > 0 ? vec_length(vec_max(gaps, VEC_ZERO)) : widest) - rounding;
}

SF_INLINE_CALLS sf_box_result sf_find_box_manifold(const sf_convex *body, double thickness, vec3 delta,
                                                   double margin, const sf_convex *piece,
                                                   sf_manifold *manifold) {
  axis_list list;
  list.offset = vec_sub(body->origin, piece->origin);
  list.delta = delta;
  list.margin = margin;
  list.least_overlap = SF_DETAIL_FRACTION * thickness;
  list.count = 0;
  if (!list_axes(&list, body, piece)) {
    return SF_BOXES_APART;
  }
  double tolerance = SF_MANIFOLD_TOUCH_FRACTION * thickness, fraction = fraction_at_touch(&list, tolerance);
  if (fraction > 0 && fraction <= 1 && has_passed_by(&list, fraction, 2 * tolerance)) {
    return SF_BOXES_UNDECIDED;
  }
  const axis *best = widest_axis(&list, fraction, SF_LIP_FRACTION * thickness);
  *manifold = (sf_manifold){.normal = best->direction,
                            .advance = vec_scale(delta, fraction <= 1 ? fraction : 0),
                            .gap = best->gap,
                            .distance = rounded_distance(&list, SF_CONTACT_MARGIN_FRACTION * thickness),
                            .touches = fraction <= 1,
                            .is_of_boxes = true};
  return SF_BOXES_NEAR;
}

/* ---- Points ---- */

/* One face of a box. The normal is its last axis, and `half` goes with the axes. */
typedef struct face {
  vec3 centre, axes[3];
  double half[2];
} face;

static face face_toward(const sf_convex *box, vec3 origin, vec3 direction) {
  double half[3] = {box->half.x, box->half.y, box->half.z};
  vec3 along = vec_abs(axes_to_local(box->axes, direction));
  int k = along.x >= along.y && along.x >= along.z ? 0 : along.y >= along.z ? 1 : 2;
  int i = k == 2 ? 0 : k + 1, j = k == 0 ? 2 : k - 1;
  vec3 normal = vec_toward(box->axes[k], direction);
  return (face){
      vec_add_scaled(origin, normal, half[k]), {box->axes[i], box->axes[j], normal}, {half[i], half[j]}};
}

/* Keeps the part of a polygon where x is at most `limit`, and turns it by a quarter about z. */
static int clip_and_turn(const vec3 *polygon, int count, double limit, vec3 *kept) {
  int kept_count = 0;
  for (int i = 0, before = count - 1; i < count; before = i++) {
    vec3 from = polygon[before], to = polygon[i];
    if ((from.x > limit) != (to.x > limit) && kept_count < MAX_CORNERS) {
      vec3 crossing = vec_lerp(from, to, (limit - from.x) / (to.x - from.x));
      kept[kept_count++] = (vec3){crossing.y, -crossing.x, crossing.z};
    }
    if (to.x <= limit && kept_count < MAX_CORNERS) {
      kept[kept_count++] = (vec3){to.y, -to.x, to.z};
    }
  }
  return kept_count;
}

/* A vector as x and y on the base, and a height z along `out`, which is given in the base's axes. */
static vec3 over_base(const face *base, vec3 out, vec3 v) {
  vec3 local = axes_to_local(base->axes, v);
  double height = local.z / out.z;
  return (vec3){local.x - height * out.x, local.y - height * out.y, height};
}

/* The part of a face that lies over the base, in the coordinates of over_base. */
static int clip_to_base(const face *base, const face *top, vec3 direction, vec3 corners[MAX_CORNERS]) {
  vec3 out = axes_to_local(base->axes, direction);
  vec3 centre = over_base(base, out, vec_sub(top->centre, base->centre));
  vec3 u = over_base(base, out, vec_scale(top->axes[0], top->half[0]));
  vec3 v = over_base(base, out, vec_scale(top->axes[1], top->half[1]));
  corners[0] = vec_add(vec_add(centre, u), v);
  corners[1] = vec_add(vec_sub(centre, u), v);
  corners[2] = vec_sub(vec_sub(centre, u), v);
  corners[3] = vec_sub(vec_add(centre, u), v);
  vec3 turned[MAX_CORNERS];
  int count = 4;
  for (int i = 0; i < 2; i++) {
    count = clip_and_turn(corners, count, base->half[0], turned);
    count = clip_and_turn(turned, count, base->half[1], corners);
  }
  return count;
}

SF_INLINE_CALLS int sf_box_manifold_points(const sf_convex *body, const sf_convex *piece,
                                           const sf_manifold *manifold, sf_manifold_point *points) {
  vec3 normal = manifold->normal;
  face of_piece = face_toward(piece, piece->origin, normal);
  face of_body = face_toward(body, vec_add(body->origin, manifold->advance), vec_negate(normal));
  bool is_over_piece = vec_dot(of_piece.axes[2], normal) >= -vec_dot(of_body.axes[2], normal);
  const face *base = is_over_piece ? &of_piece : &of_body;
  vec3 corners[MAX_CORNERS];
  int count = is_over_piece ? clip_to_base(base, &of_body, normal, corners)
                            : clip_to_base(base, &of_piece, vec_negate(normal), corners);
  double advance = vec_dot(manifold->advance, normal);
  for (int i = 0; i < count; i++) {
    vec3 on_base = vec_add_scaled(vec_add_scaled(base->centre, base->axes[0], corners[i].x), base->axes[1],
                                  corners[i].y);
    points[i] = (sf_manifold_point){vec_add_scaled(on_base, normal, is_over_piece ? 0 : -corners[i].z),
                                    corners[i].z - advance};
  }
  return count;
}
