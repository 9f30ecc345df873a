#include "dynamics/mass.h"

#include "dynamics/bodies.h"

/* A hull is flat if its volume is less than this fraction of its area times its size. */
#define FLAT_HULL_FRACTION SF_PARALLEL_SINE
/* Every moment of inertia gets this fraction of the sum of all three, so that the tensor has an inverse. */
#define LEAST_MOMENT_FRACTION (100 * SF_NEGLIGIBLE)

/* The integrals over a solid of 1, of p, and of p times its own transpose. */
typedef struct moments {
  double volume;
  vec3 first, second[3];
} moments;

static void add_outer_product(vec3 matrix[3], vec3 a, vec3 b, double factor) {
  matrix[0] = vec_add_scaled(matrix[0], b, factor * a.x);
  matrix[1] = vec_add_scaled(matrix[1], b, factor * a.y);
  matrix[2] = vec_add_scaled(matrix[2], b, factor * a.z);
}

/* For a solid that is symmetric about the origin. `mean` is the mean of each squared coordinate. */
static moments symmetric(double volume, vec3 mean) {
  vec3 sum = vec_scale(mean, volume);
  return (moments){volume, VEC_ZERO, {{sum.x, 0, 0}, {0, sum.y, 0}, {0, 0, sum.z}}};
}

static moments box_moments(vec3 half) {
  return symmetric(8 * half.x * half.y * half.z,
                   (vec3){half.x * half.x / 3, half.y * half.y / 3, half.z * half.z / 3});
}

static moments cylinder_moments(double radius, double half) {
  double squared = radius * radius;
  return symmetric(2 * SF_PI * squared * half, (vec3){squared / 4, half * half / 3, squared / 4});
}

/* A cylinder, and two halves of a ball whose centroids are 3/8 of the radius from its ends. */
static moments capsule_moments(double radius, double half) {
  double squared = radius * radius, tube = 2 * SF_PI * squared * half,
         ball = 4 * SF_PI * squared * radius / 3;
  double across = (tube * squared / 4 + ball * squared / 5) / (tube + ball);
  double along = tube * half * half / 3 + ball * (squared / 5 + half * half + 3 * half * radius / 4);
  return symmetric(tube + ball, (vec3){across, along / (tube + ball), across});
}

typedef struct hull_sum {
  moments solid;
  double area;
} hull_sum;

/* Adds the tetrahedron between the origin and a face. */
static void add_face(void *context, const vec3 corners[3]) {
  hull_sum *sum = context;
  vec3 area = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
  vec3 all = vec_add(corners[0], vec_add(corners[1], corners[2]));
  double volume = vec_dot(corners[0], area) / 6;
  sum->area += vec_length(area) / 2;
  sum->solid.volume += volume;
  sum->solid.first = vec_add_scaled(sum->solid.first, all, volume / 4);
  add_outer_product(sum->solid.second, all, all, volume / 20);
  for (int i = 0; i < 3; i++) {
    add_outer_product(sum->solid.second, corners[i], corners[i], volume / 20);
  }
}

/* A flat hull counts as its bounding box, which is given a little thickness. */
static bool measure_hull(sf_part *part, moments *solid) {
  hull_sum sum = {.area = 0};
  if (!bc_hull_triangles(part->points, part->point_count, add_face, &sum)) {
    return false;
  }
  if (sum.solid.volume > FLAT_HULL_FRACTION * sum.area * sf_part_size(part)) {
    *solid = sum.solid;
    part->centroid = vec_scale(solid->first, 1 / solid->volume);
    part->inner_radius = solid->volume / sum.area;
  } else {
    double least = sf_part_thickness(part) / 2;
    *solid = box_moments(vec_max(part->convex.half, (vec3){least, least, least}));
  }
  return true;
}

static bool measure_part(sf_part *part, moments *solid) {
  const sf_convex *shape = &part->convex;
  if (shape->kind == BC_HULL) {
    return measure_hull(part, solid);
  }
  *solid = shape->kind == BC_BOX        ? box_moments(shape->half)
           : shape->kind == BC_CYLINDER ? cylinder_moments(shape->half.x, shape->half.y)
                                        : capsule_moments(shape->radius, shape->half.y);
  part->inner_radius = shape->radius + sf_min(shape->half.x, sf_min(shape->half.y, shape->half.z));
  return true;
}

/* Adds a solid whose frame is at `pose`. */
static void add_placed(moments *sum, const moments *solid, const sf_pose *pose) {
  sf_convex frame;
  sf_convex_place(&frame, pose);
  vec3 first = axes_to_world(frame.axes, solid->first), at = pose->position;
  sum->volume += solid->volume;
  sum->first = vec_add(sum->first, vec_add_scaled(first, at, solid->volume));
  for (int i = 0; i < 3; i++) {
    add_outer_product(sum->second, frame.axes[i], axes_to_world(frame.axes, solid->second[i]), 1);
  }
  add_outer_product(sum->second, at, at, solid->volume);
  add_outer_product(sum->second, at, first, 1);
  add_outer_product(sum->second, first, at, 1);
}

static void set_inertia(sf_collider_settings *settings, const moments *about_centre) {
  const vec3 *second = about_centre->second;
  double density = about_centre->volume > 0 ? settings->mass / about_centre->volume : 0;
  double trace = (second[0].x + second[1].y + second[2].z) * (1 + LEAST_MOMENT_FRACTION);
  settings->inertia[0] = vec_scale(vec_sub((vec3){trace, 0, 0}, second[0]), density);
  settings->inertia[1] = vec_scale(vec_sub((vec3){0, trace, 0}, second[1]), density);
  settings->inertia[2] = vec_scale(vec_sub((vec3){0, 0, trace}, second[2]), density);
}

bool sf_distribute_mass(sf_collider_settings *settings, sf_part *parts, int part_count) {
  /* The sums are taken about a point of the solid, so that one far from the origin loses no digits. */
  vec3 origin = parts[0].local.position;
  moments whole = {.volume = 0}, about_centre = {.volume = 0};
  for (sf_part *part = parts; part < parts + part_count; part++) {
    moments solid;
    if (!measure_part(part, &solid)) {
      return false;
    }
    add_placed(&whole, &solid, &(sf_pose){vec_sub(part->local.position, origin), part->local.rotation});
  }
  if (settings->finds_centre_of_mass) {
    settings->centre_of_mass = vec_add_scaled(origin, whole.first, whole.volume > 0 ? 1 / whole.volume : 0);
  }
  add_placed(&about_centre, &whole, &(sf_pose){vec_sub(origin, settings->centre_of_mass), QUAT_IDENTITY});
  set_inertia(settings, &about_centre);
  return true;
}
