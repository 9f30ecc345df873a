// What bc_rigid is made of.
#ifndef BULLETC_RIGID_HPP
#define BULLETC_RIGID_HPP

#include "bulletc/convert.hpp"

// GCC cannot see that btBoxShape::getPlane fills in its result.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <btBulletDynamicsCommon.h>
#include <vector>

struct bc_rigid {
  explicit bc_rigid(btCollisionShape *shape) : body(0, nullptr, shape) {}

  // Starts a contact from what the last step found for the nearest point of a like one.
  void recall(uint64_t otherId, const btRigidBody &other, btManifoldPoint &contact);

  struct Memory {
    uint64_t otherId;
    btVector3 normal, point, friction;
    double impulse;
  };

  btRigidBody body;
  std::vector<Memory> memories;
  std::size_t recalled = 0; // in this step
  btVector3 received{0, 0, 0};
};

#endif
