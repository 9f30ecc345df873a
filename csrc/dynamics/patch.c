#include "dynamics/patch.h"

/* In radians. It lifts a point by no more than the overlap that the solver leaves alone. */
#define LEAST_TILT (SF_DETAIL_FRACTION / 10)

static bool has_point(const sf_patch *patch, vec3 point, double tolerance) {
  for (int i = 0; i < patch->point_count; i++) {
    if (vec_length_squared(vec_sub(patch->points[i].point, point)) <= tolerance * tolerance) {
      return true;
    }
  }
  return false;
}

static double lead_over(const sf_manifold_point *kept, const sf_manifold_point *point, vec3 direction) {
  return vec_dot(vec_sub(point->point, kept->point), direction);
}

/* Of the points of a full patch and some more, this keeps the outermost in each direction, and the deepest.
 * On uneven ground the outermost may all be in the air. So it also keeps those that the least tilt in each
 * direction would press on, which are the outline of the points that bear the body. */
static void keep_outline(sf_patch *patch, const sf_manifold_point *more, int count, double tolerance) {
  vec3 directions[SF_POLYGON_DIRECTIONS];
  sf_directions_around(patch->normal, directions);
  sf_manifold_point kept[SF_PATCH_POINTS];
  for (int i = 0; i < SF_PATCH_POINTS; i++) {
    kept[i] = patch->points[0];
  }
  sf_manifold_point *bearing = kept, *outer = kept + SF_POLYGON_DIRECTIONS,
                    *deepest = kept + SF_PATCH_POINTS - 1;
  for (int k = 1; k < SF_PATCH_POINTS + count; k++) {
    sf_manifold_point point = k < SF_PATCH_POINTS ? patch->points[k] : more[k - SF_PATCH_POINTS];
    for (int i = 0; i < SF_POLYGON_DIRECTIONS; i++) {
      outer[i] = lead_over(&outer[i], &point, directions[i]) > 0 ? point : outer[i];
      double rise = sf_max(point.gap, 0) - sf_max(bearing[i].gap, 0);
      bearing[i] = LEAST_TILT * lead_over(&bearing[i], &point, directions[i]) > rise ? point : bearing[i];
    }
    *deepest = point.gap < deepest->gap - tolerance ? point : *deepest;
  }
  patch->point_count = 0;
  for (int i = 0; i < SF_PATCH_POINTS; i++) {
    if (!has_point(patch, kept[i].point, tolerance)) {
      patch->points[patch->point_count++] = kept[i];
    }
  }
}

void sf_patch_add_points(sf_patch *patch, const sf_manifold_point *points, int count, double tolerance) {
  for (int i = 0; i < count; i++) {
    if (patch->point_count == SF_PATCH_POINTS) {
      keep_outline(patch, &points[i], count - i, tolerance);
      return;
    }
    if (!has_point(patch, points[i].point, tolerance)) {
      patch->points[patch->point_count++] = points[i];
    }
  }
}

const sf_manifold_point *sf_deepest_of(const sf_manifold_point *points, int count) {
  const sf_manifold_point *deepest = points;
  for (int i = 1; i < count; i++) {
    deepest = points[i].gap < deepest->gap ? &points[i] : deepest;
  }
  return deepest;
}
