// What bc_rigid and bc_dynamics are made of.
#ifndef BULLETC_RIGID_HPP
#define BULLETC_RIGID_HPP

#include "bulletc/convert.hpp"

// GCC cannot see that btBoxShape::getPlane fills in its result.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

// Bullet's classes bring an operator new that does not check for failure; this one throws.
template <typename T> struct Checked final : T {
  using T::T;
  static void *operator new(std::size_t size) {
    return ::operator new(size);
  }
  static void operator delete(void *block) {
    ::operator delete(block);
  }
};

struct bc_rigid {
  std::vector<std::unique_ptr<btCollisionShape>> shapes; // the last is the whole
  std::unique_ptr<btRigidBody> body;
};

btDiscreteDynamicsWorld &worldOf(bc_dynamics *dynamics);
// Throws unless Bullet's lists of bodies have room to grow.
void requireRoomForBody(bc_dynamics *dynamics);

#endif
