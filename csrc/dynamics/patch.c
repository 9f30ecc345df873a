#include "dynamics/patch.h"

static bool has_point(const sf_patch *patch, vec3 point, double tolerance) {
  for (int i = 0; i < patch->point_count; i++) {
    if (vec_length_squared(vec_sub(patch->points[i].point, point)) <= tolerance * tolerance) {
      return true;
    }
  }
  return false;
}

/* Of the points of a full patch and some more, this keeps the outermost in each direction, and the deepest.
 */
static void keep_outline(sf_patch *patch, const sf_manifold_point *more, int count, double tolerance) {
  vec3 directions[SF_POLYGON_DIRECTIONS];
  sf_directions_around(patch->normal, directions);
  sf_manifold_point kept[SF_PATCH_POINTS];
  for (int i = 0; i < SF_PATCH_POINTS; i++) {
    kept[i] = patch->points[0];
  }
  for (int k = 1; k < SF_PATCH_POINTS + count; k++) {
    sf_manifold_point point = k < SF_PATCH_POINTS ? patch->points[k] : more[k - SF_PATCH_POINTS];
    for (int i = 0; i < SF_POLYGON_DIRECTIONS; i++) {
      if (vec_dot(vec_sub(point.point, kept[i].point), directions[i]) > 0) {
        kept[i] = point;
      }
    }
    if (point.gap < kept[SF_POLYGON_DIRECTIONS].gap - tolerance) {
      kept[SF_POLYGON_DIRECTIONS] = point;
    }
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
