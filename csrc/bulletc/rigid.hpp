// A rigid body, with the contact impulses that it keeps from one step to the next.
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

  // Starts a contact from the impulse that the nearest similar contact had in the last step.
  void warmStart(uint64_t otherId, const btRigidBody &other, btManifoldPoint &contact);

  struct SavedImpulse {
    uint64_t otherId;
    btVector3 normal, point, friction;
    double impulse;
  };

  btRigidBody body;
  std::vector<SavedImpulse> savedImpulses;
  std::size_t warmStartCount = 0; // in this step
  btVector3 receivedImpulse{0, 0, 0};
};

#endif
