// Conversions between the C API's plain structs and Bullet's types.
#ifndef BULLETC_CONVERT_HPP
#define BULLETC_CONVERT_HPP

#include "bulletc/bulletc.h"

#include <LinearMath/btTransform.h>
#include <cstdlib>
#include <new>

static_assert(sizeof(btScalar) == sizeof(double), "bulletc needs double-precision Bullet");

inline btVector3 toBullet(vec3 v) {
  return {v.x, v.y, v.z};
}

inline vec3 fromBullet(const btVector3 &v) {
  return {v.x(), v.y(), v.z()};
}

inline btTransform toBullet(const sf_pose &pose) {
  const quat &q = pose.rotation;
  return btTransform(btQuaternion(q.x, q.y, q.z, q.w), toBullet(pose.position));
}

inline sf_pose fromBullet(const btTransform &transform) {
  btQuaternion q = transform.getRotation();
  return {fromBullet(transform.getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
}

// Bullet does not check its own allocations, and its allocator belongs to the whole process. So we
// try for the memory that a call will need before we make the call.
inline bool hasMemory(std::size_t bytes) {
  // An allocator keeps a small freed block for requests of that same size, so it would prove nothing.
  constexpr std::size_t LARGE_BLOCK = 4096;
  void *volatile block = std::malloc(bytes + LARGE_BLOCK);
  bool found = block != nullptr;
  std::free(block);
  return found;
}

inline void requireMemory(std::size_t bytes) {
  if (!hasMemory(bytes)) {
    throw std::bad_alloc();
  }
}

#endif
