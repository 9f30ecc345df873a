/* Vectors, rotations, poses and bounds. */
#ifndef SF_BASE_VECTOR_H
#define SF_BASE_VECTOR_H

#include "bulletc/bulletc.h"

#include <math.h>

#define SF_PI 3.14159265358979323846

typedef bc_vec3 vec3;
typedef bc_quat quat;
typedef bc_pose sf_pose;
typedef bc_bounds sf_bounds;

#define VEC_ZERO ((vec3){0, 0, 0})
#define QUAT_IDENTITY ((quat){0, 0, 0, 1})

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double sf_min(double a, double b) {
  return a < b ? a : b;
}

static inline double sf_max(double a, double b) {
  return a > b ? a : b;
}

static inline double sf_clamp(double value, double low, double high) {
  return sf_min(sf_max(value, low), high);
}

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

/* `v` without its part along the unit vector `axis`. */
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

static inline vec3 quat_rotate(quat q, vec3 v) {
  vec3 axis = {q.x, q.y, q.z};
  vec3 twice = vec_scale(vec_cross(axis, v), 2);
  return vec_add(vec_add_scaled(v, twice, q.w), vec_cross(axis, twice));
}

static inline quat quat_inverse(quat q) {
  return (quat){-q.x, -q.y, -q.z, q.w};
}

/* `b`, then `a`. */
static inline quat quat_multiply(quat a, quat b) {
  vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
  vec3 axis = vec_add_scaled(vec_add_scaled(vec_cross(u, v), v, a.w), u, b.w);
  return (quat){axis.x, axis.y, axis.z, a.w * b.w - vec_dot(u, v)};
}

static inline double quat_length(quat q) {
  return sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

static inline quat quat_unit(quat q) {
  double length = quat_length(q);
  return (quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static inline bool quat_equal(quat a, quat b) {
  return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* A turn is a rotation written as its axis times its angle. */
static inline quat quat_from_turn(vec3 turn) {
  double angle = vec_length(turn);
  vec3 axis = vec_scale(vec_unit(turn), sin(angle / 2));
  return (quat){axis.x, axis.y, axis.z, cos(angle / 2)};
}

/* The shortest turn that takes `from` to `to`. */
static inline vec3 quat_turn_between(quat from, quat to) {
  if (quat_equal(from, to)) {
    return VEC_ZERO;
  }
  quat q = quat_multiply(to, quat_inverse(from));
  vec3 axis = {q.x, q.y, q.z};
  return vec_scale(vec_unit(axis), copysign(2 * atan2(vec_length(axis), fabs(q.w)), q.w));
}

static inline vec3 pose_to_world(const sf_pose *pose, vec3 point) {
  return vec_add(pose->position, quat_rotate(pose->rotation, point));
}

static inline vec3 pose_to_local(const sf_pose *pose, vec3 point) {
  return quat_rotate(quat_inverse(pose->rotation), vec_sub(point, pose->position));
}

/* The pose in the world of `inner`, which is given in the frame of `outer`. */
static inline sf_pose pose_combine(const sf_pose *outer, const sf_pose *inner) {
  return (sf_pose){pose_to_world(outer, inner->position), quat_multiply(outer->rotation, inner->rotation)};
}

static inline bool pose_equal(const sf_pose *a, const sf_pose *b) {
  return vec_equal(a->position, b->position) && quat_equal(a->rotation, b->rotation);
}

static inline sf_bounds bounds_around(vec3 centre, vec3 half) {
  return (sf_bounds){vec_sub(centre, half), vec_add(centre, half)};
}

static inline vec3 bounds_centre(sf_bounds bounds) {
  return vec_scale(vec_add(bounds.min, bounds.max), 0.5);
}

static inline vec3 bounds_half(sf_bounds bounds) {
  return vec_scale(vec_sub(bounds.max, bounds.min), 0.5);
}

static inline sf_bounds bounds_grow(sf_bounds bounds, double margin) {
  vec3 all = {margin, margin, margin};
  return (sf_bounds){vec_sub(bounds.min, all), vec_add(bounds.max, all)};
}

static inline sf_bounds bounds_sweep(sf_bounds bounds, vec3 delta) {
  return (sf_bounds){vec_add(bounds.min, vec_min(delta, VEC_ZERO)),
                     vec_add(bounds.max, vec_max(delta, VEC_ZERO))};
}

static inline sf_bounds bounds_join(sf_bounds a, sf_bounds b) {
  return (sf_bounds){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline bool bounds_contain(const sf_bounds *outer, const sf_bounds *inner) {
  return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->min.z <= inner->min.z &&
         outer->max.x >= inner->max.x && outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

static inline bool bounds_touch(const sf_bounds *a, const sf_bounds *b) {
  return a->min.x <= b->max.x && a->min.z <= b->max.z && a->min.y <= b->max.y && a->max.x >= b->min.x &&
         a->max.z >= b->min.z && a->max.y >= b->min.y;
}

/* The half extents, along the world's axes, of a box that has these axes. */
static inline vec3 box_half_in_world(const vec3 axes[3], vec3 half) {
  vec3 spread[3] = {vec_abs(axes[0]), vec_abs(axes[1]), vec_abs(axes[2])};
  return axes_to_world(spread, half);
}

static inline vec3 box_half_in_local(const vec3 axes[3], vec3 half) {
  vec3 spread[3] = {vec_abs(axes[0]), vec_abs(axes[1]), vec_abs(axes[2])};
  return axes_to_local(spread, half);
}

#endif
