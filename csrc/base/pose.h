/* Rotations, and poses: a position with a rotation. */
#ifndef SF_BASE_POSE_H
#define SF_BASE_POSE_H

#include "base/vector.h"

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})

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

/* A "turn" is a rotation vector: the axis times the angle. Unlike a quaternion, it can hold many revolutions.
 */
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

/* Where a point that is fixed to an object goes when the object changes its pose. */
static inline vec3 pose_move_point(const sf_pose *from, const sf_pose *to, vec3 point) {
  return pose_to_world(to, pose_to_local(from, point));
}

/* The pose in the world of `inner`, which is given in the frame of `outer`. */
static inline sf_pose pose_combine(const sf_pose *outer, const sf_pose *inner) {
  return (sf_pose){pose_to_world(outer, inner->position), quat_multiply(outer->rotation, inner->rotation)};
}

static inline bool pose_equal(const sf_pose *a, const sf_pose *b) {
  return vec_equal(a->position, b->position) && quat_equal(a->rotation, b->rotation);
}

#endif
