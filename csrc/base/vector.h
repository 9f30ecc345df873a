/* Vectors in three dimensions. */
#ifndef SF_BASE_VECTOR_H
#define SF_BASE_VECTOR_H

#include "base/maths.h"
#include "base/types.h"

#include <stdbool.h>

#define VEC_ZERO ((vec3){0, 0, 0})

static inline vec3 vec_add(vec3 a, vec3 b) {
  return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec_sub(vec3 a, vec3 b) {
  return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec_scale(vec3 v, double factor) {
  return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3 vec_negate(vec3 v) {
  return (vec3){-v.x, -v.y, -v.z};
}

static inline vec3 vec_add_scaled(vec3 a, vec3 b, double factor) {
  return vec_add(a, vec_scale(b, factor));
}

static inline vec3 vec_lerp(vec3 a, vec3 b, double fraction) {
  return vec_add_scaled(a, vec_sub(b, a), fraction);
}

static inline double vec_dot(vec3 a, vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec_cross(vec3 a, vec3 b) {
  return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length_squared(vec3 v) {
  return vec_dot(v, v);
}

static inline double vec_length(vec3 v) {
  return sqrt(vec_dot(v, v));
}

static inline bool vec_is_zero(vec3 v) {
  return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool vec_equal(vec3 a, vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Zero stays zero. */
static inline vec3 vec_unit(vec3 v) {
  double length = vec_length(v);
  return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : VEC_ZERO;
}

/* `v` without its part along the unit vector `axis`. With `up` as the axis, this is the horizontal part. */
static inline vec3 vec_flatten(vec3 v, vec3 axis) {
  return vec_add_scaled(v, axis, -vec_dot(v, axis));
}

/* `direction` or its opposite, whichever does not point away from `offset`. */
static inline vec3 vec_toward(vec3 direction, vec3 offset) {
  return vec_dot(direction, offset) < 0 ? vec_negate(direction) : direction;
}

static inline vec3 vec_abs(vec3 v) {
  return (vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline vec3 vec_min(vec3 a, vec3 b) {
  return (vec3){sf_min(a.x, b.x), sf_min(a.y, b.y), sf_min(a.z, b.z)};
}

static inline vec3 vec_max(vec3 a, vec3 b) {
  return (vec3){sf_max(a.x, b.x), sf_max(a.y, b.y), sf_max(a.z, b.z)};
}

/* The largest absolute component: a cheap estimate of the length. */
static inline double vec_largest(vec3 v) {
  return sf_max(fabs(v.x), sf_max(fabs(v.y), fabs(v.z)));
}

/* Some unit vector at right angles to the unit vector `v`: +X for +Y. */
static inline vec3 vec_perpendicular(vec3 v) {
  return vec_unit(vec_flatten(fabs(v.x) < 0.9 ? (vec3){1, 0, 0} : (vec3){0, 1, 0}, v));
}

static inline vec3 axes_to_local(const vec3 axes[3], vec3 v) {
  return (vec3){vec_dot(axes[0], v), vec_dot(axes[1], v), vec_dot(axes[2], v)};
}

static inline vec3 axes_to_world(const vec3 axes[3], vec3 v) {
  return vec_add_scaled(vec_add_scaled(vec_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

#endif
