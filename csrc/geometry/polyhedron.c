/* Each face starts as a huge square on its plane, and the other planes clip it. A new corner is solved from
 * its three planes, and not interpolated along an edge, so the square's size costs no accuracy. */
#include "geometry/polyhedron.h"

#include "base/bounds.h"
#include "base/ranges.h"
#include "base/tolerances.h"

/* Half the width of the square. A corner that is left on its rim is out of range. */
#define SQUARE_REACH (2 * SF_MAX_LENGTH)
/* A point is on a plane within this fraction of its coordinates. */
#define ON_PLANE_FRACTION SF_FORMULA_ROUNDING
/* Planes that meet at a small angle place a corner less exactly. So corners are one corner within the sum of
 * these fractions of the face's coordinates and of its size. */
#define WELD_COORDINATE_FRACTION SF_NEGLIGIBLE
#define WELD_SIZE_FRACTION (100 * SF_NEGLIGIBLE)
/* Two normals are the same if they differ by the first of these, and nearly the same up to the second. */
#define SAME_NORMAL SF_PRODUCT_ROUNDING
#define SIMILAR_NORMAL 1e-3

/* The square's sides are planes too. They are stored after the game's. */
enum { SQUARE_SIDES = 4, FEWEST_FACES = 4 };
/* The first pass judges corners that are still far away, where the tolerance is wide. */
enum { CLIP_PASSES = 2 };

typedef enum side { BEHIND, ON, IN_FRONT } side;

void sf_polyhedron_free(sf_polyhedron *solid) {
  free(solid->planes.items);
  free(solid->corners.items);
  free(solid->faces.items);
  free(solid->face_corners.items);
  free(solid->outline.items);
  free(solid->clipped.items);
  *solid = (sf_polyhedron){.planes.count = 0};
}

/* ---- Planes ---- */

/* Dividing by the largest component, and not by the length, keeps the usual slopes of a grid exact. */
static sf_half_space rescale(sf_half_space plane) {
  double largest = vec_largest(plane.normal);
  vec3 n = plane.normal;
  return (sf_half_space){{n.x / largest, n.y / largest, n.z / largest}, plane.offset / largest};
}

/* Normals that differ only by rounding are made equal, so that every two planes agree on which are parallel.
 */
static void share_earlier_normal(sf_half_space *planes, int plane) {
  for (int earlier = 0; earlier < plane; earlier++) {
    if (vec_largest(vec_sub(planes[earlier].normal, planes[plane].normal)) <= SAME_NORMAL) {
      planes[plane].normal = planes[earlier].normal;
      return;
    }
  }
}

static inline side side_of(const sf_half_space *plane, vec3 point) {
  double height = vec_dot(plane->normal, point) - plane->offset;
  double tolerance = ON_PLANE_FRACTION * vec_largest(point);
  return height > tolerance ? IN_FRONT : height < -tolerance ? BEHIND : ON;
}

static inline void swap_planes(sf_half_space *a, sf_half_space *b) {
  sf_half_space first = *a;
  *a = *b;
  *b = first;
}

static inline sf_half_space subtract_multiple(sf_half_space a, sf_half_space b, double factor) {
  return (sf_half_space){vec_add_scaled(a.normal, b.normal, -factor), a.offset - factor * b.offset};
}

/* Gaussian elimination with pivoting. Unlike Cramer's rule, it gives a point that is on all three planes even
 * when two are nearly parallel. */
static vec3 meeting_point(sf_half_space a, sf_half_space b, sf_half_space c) {
  if (fabs(b.normal.x) > fabs(a.normal.x)) {
    swap_planes(&a, &b);
  }
  if (fabs(c.normal.x) > fabs(a.normal.x)) {
    swap_planes(&a, &c);
  }
  b = subtract_multiple(b, a, b.normal.x / a.normal.x);
  c = subtract_multiple(c, a, c.normal.x / a.normal.x);
  if (fabs(c.normal.y) > fabs(b.normal.y)) {
    swap_planes(&b, &c);
  }
  c = subtract_multiple(c, b, c.normal.y / b.normal.y);
  double z = c.offset / c.normal.z;
  double y = (b.offset - b.normal.z * z) / b.normal.y;
  return (vec3){(a.offset - a.normal.y * y - a.normal.z * z) / a.normal.x, y, z};
}

/* The plane that cuts a face as `cutter` does. Two planes that are nearly parallel are cut by their
 * difference, which crosses them steeply, and so divides both along the same line. Of two parallel ones, the
 * inner one is kept whole. */
static inline sf_half_space cutting_plane(const sf_polyhedron *solid, int face, int cutter) {
  const sf_half_space *planes = solid->planes.items;
  sf_half_space difference = subtract_multiple(planes[cutter], planes[face], 1);
  double tilt = vec_largest(difference.normal);
  if (tilt > SIMILAR_NORMAL) {
    return planes[cutter];
  }
  if (tilt > 0) {
    return rescale(difference);
  }
  bool is_hidden = difference.offset < 0 || (difference.offset == 0 && cutter < face);
  return (sf_half_space){VEC_ZERO, is_hidden ? -HUGE_VAL : HUGE_VAL};
}

/* ---- The outline of one face ---- */

/* The square's sides are at right angles to the two axes that are furthest from the face's normal. */
static void start_outline(sf_polyhedron *solid, sf_half_space face) {
  vec3 n = face.normal;
  vec3 facing = fabs(n.x) == 1 ? (vec3){n.x, 0, 0} : fabs(n.y) == 1 ? (vec3){0, n.y, 0} : (vec3){0, 0, n.z};
  vec3 outward = {facing.z, facing.x, facing.y};
  for (int i = 0; i < SQUARE_SIDES; i++) {
    vec3 onward = vec_cross(facing, outward), corner = vec_scale(vec_sub(outward, onward), SQUARE_REACH);
    int plane = solid->planes.count + i;
    solid->planes.items[plane] = (sf_half_space){outward, SQUARE_REACH};
    solid->outline.items[i] =
        (sf_face_corner){vec_add_scaled(corner, facing, face.offset - vec_dot(n, corner)), plane, 0};
    outward = onward;
  }
  solid->outline.count = SQUARE_SIDES;
}

static bool is_cut_by(const sf_outline *outline, const sf_half_space *plane) {
  for (int i = 0; i < outline->count; i++) {
    if (side_of(plane, outline->items[i].point) == IN_FRONT) {
      return true;
    }
  }
  return false;
}

/* Where the edge from a corner to `end` crosses a plane. If they meet at a tiny angle, the solved point may
 * be far along the edge's line, and the interpolated one is better. */
static vec3 find_crossing(const sf_polyhedron *solid, int face, sf_face_corner start, vec3 end,
                          sf_half_space plane) {
  double before = vec_dot(plane.normal, start.point) - plane.offset,
         after = vec_dot(plane.normal, end) - plane.offset;
  vec3 between = vec_lerp(start.point, end, before / (before - after));
  vec3 solved = meeting_point(solid->planes.items[face], cutting_plane(solid, face, start.next_plane), plane);
  double tolerance = WELD_COORDINATE_FRACTION * (vec_largest(start.point) + vec_largest(end));
  return vec_length_squared(vec_sub(solved, between)) <= tolerance * tolerance ? solved : between;
}

/* Keeps what is behind the plane `cutter`. False when memory is short. */
static bool clip_outline(sf_polyhedron *solid, int face, int cutter) {
  sf_half_space plane = cutting_plane(solid, face, cutter);
  sf_outline old = solid->outline, *kept = &solid->clipped;
  if (!sf_array_reserve(kept, 2 * old.count)) {
    return false;
  }
  kept->count = 0;
  side here = side_of(&plane, old.items[0].point);
  for (int i = 0; i < old.count; i++) {
    sf_face_corner corner = old.items[i];
    vec3 end = old.items[i + 1 < old.count ? i + 1 : 0].point;
    side next = side_of(&plane, end);
    if (here != IN_FRONT) {
      int next_plane = here == ON && next == IN_FRONT ? cutter : corner.next_plane;
      kept->items[kept->count++] = (sf_face_corner){corner.point, next_plane, 0};
    }
    if (here != ON && next != ON && here != next) {
      vec3 crossing = find_crossing(solid, face, corner, end, plane);
      kept->items[kept->count++] = (sf_face_corner){crossing, here == BEHIND ? cutter : corner.next_plane, 0};
    }
    here = next;
  }
  solid->outline = *kept;
  *kept = old;
  return true;
}

/* False when memory is short. */
static bool find_outline(sf_polyhedron *solid, int face) {
  if (!sf_array_reserve(&solid->outline, SQUARE_SIDES)) {
    return false;
  }
  start_outline(solid, solid->planes.items[face]);
  for (int pass = 0; pass < CLIP_PASSES; pass++) {
    for (int cutter = 0; cutter < solid->planes.count && solid->outline.count > 0; cutter++) {
      sf_half_space plane = cutting_plane(solid, face, cutter);
      if (is_cut_by(&solid->outline, &plane) && !clip_outline(solid, face, cutter)) {
        return false;
      }
    }
  }
  return true;
}

static bool is_in_range(const sf_outline *outline) {
  for (int i = 0; i < outline->count; i++) {
    vec3 reach = vec_abs(outline->items[i].point);
    if (!(reach.x <= SF_MAX_LENGTH && reach.y <= SF_MAX_LENGTH && reach.z <= SF_MAX_LENGTH)) {
      return false;
    }
  }
  return true;
}

static sf_bounds bounds_of(const sf_outline *outline) {
  sf_bounds bounds = {outline->items[0].point, outline->items[0].point};
  for (int i = 1; i < outline->count; i++) {
    bounds = bounds_join(bounds, (sf_bounds){outline->items[i].point, outline->items[i].point});
  }
  return bounds;
}

/* ---- Keeping a face ---- */

static double twice_area_of(const sf_outline *outline) {
  const sf_face_corner *corner = outline->items;
  vec3 sum = VEC_ZERO;
  for (int i = 2; i < outline->count; i++) {
    sum = vec_add(sum, vec_cross(vec_sub(corner[i - 1].point, corner[0].point),
                                 vec_sub(corner[i].point, corner[0].point)));
  }
  return vec_length(sum);
}

/* Returns the index of the corner at a point, and adds one if there is none. There must be room for it. */
static int weld_corner(sf_polyhedron *solid, vec3 point, double tolerance) {
  for (int i = solid->corners.count - 1; i >= 0; i--) {
    if (vec_largest(vec_sub(solid->corners.items[i], point)) <= tolerance) {
      return i;
    }
  }
  /* Adding zero turns -0 into 0. */
  solid->corners.items[solid->corners.count] = vec_add(point, VEC_ZERO);
  return solid->corners.count++;
}

/* False when memory is short. */
static bool add_face(sf_polyhedron *solid, int plane, double tolerance) {
  const sf_outline *outline = &solid->outline;
  sf_outline *all = &solid->face_corners;
  if (!sf_array_reserve(&solid->faces, solid->faces.count + 1) ||
      !sf_array_reserve(&solid->corners, solid->corners.count + outline->count) ||
      !sf_array_reserve(all, all->count + outline->count)) {
    return false;
  }
  int first = all->count;
  for (int i = 0; i < outline->count; i++) {
    sf_face_corner corner = outline->items[i];
    corner.index = weld_corner(solid, corner.point, tolerance);
    if (all->count == first ||
        (corner.index != all->items[all->count - 1].index && corner.index != all->items[first].index)) {
      all->items[all->count++] = corner;
    }
  }
  solid->faces.items[solid->faces.count++] = (sf_polyhedron_face){plane, first, all->count - first};
  return true;
}

/* A plane that only touches an edge or a corner leaves an outline with no area. False when memory is short.
 */
static bool add_face_if_real(sf_polyhedron *solid, int plane) {
  sf_bounds bounds = bounds_of(&solid->outline);
  double size = 2 * vec_largest(bounds_half(bounds));
  double tolerance = WELD_COORDINATE_FRACTION * sf_max(vec_largest(bounds.min), vec_largest(bounds.max)) +
                     WELD_SIZE_FRACTION * size;
  return twice_area_of(&solid->outline) <= tolerance * size || add_face(solid, plane, tolerance);
}

sf_polyhedron_outcome sf_polyhedron_build(sf_polyhedron *solid) {
  if (!sf_array_reserve(&solid->planes, solid->planes.count + SQUARE_SIDES)) {
    return SF_POLYHEDRON_NO_MEMORY;
  }
  for (int i = 0; i < solid->planes.count; i++) {
    solid->planes.items[i] = rescale(solid->planes.items[i]);
    share_earlier_normal(solid->planes.items, i);
  }
  if (solid->planes.count == 0) {
    return SF_POLYHEDRON_UNBOUNDED;
  }
  bool is_empty = true;
  for (int plane = 0; plane < solid->planes.count; plane++) {
    if (!find_outline(solid, plane)) {
      return SF_POLYHEDRON_NO_MEMORY;
    }
    if (!is_in_range(&solid->outline)) {
      return SF_POLYHEDRON_UNBOUNDED;
    }
    if (solid->outline.count > 0 && !add_face_if_real(solid, plane)) {
      return SF_POLYHEDRON_NO_MEMORY;
    }
    is_empty = is_empty && solid->outline.count == 0;
  }
  if (is_empty) {
    return SF_POLYHEDRON_EMPTY;
  }
  return solid->faces.count < FEWEST_FACES ? SF_POLYHEDRON_FLAT : SF_POLYHEDRON_SOLID;
}
