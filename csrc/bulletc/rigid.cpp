// One rigid body.
#include "bulletc/rigid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace {

// Normals this close (the cosine) are those of one contact, a step apart.
constexpr double SAME_CONTACT_COSINE = 0.99;
// Contacts come in much the same order in each step, so one is looked for only this far from its place.
constexpr std::size_t SEARCH_REACH = 24;

btVector3 velocityAt(const btRigidBody &body, const btVector3 &point) {
  return body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
}

// The first row of friction has the first claim on it, so it must run the way of the slip.
void aimFriction(btManifoldPoint &contact, const btVector3 &slip) {
  btVector3 x, y;
  btPlaneSpace1(contact.m_normalWorldOnB, x, y);
  double length = std::hypot(slip.dot(x), slip.dot(y));
  contact.m_lateralFrictionDir1 = length > 0 ? x * (slip.dot(x) / length) + y * (slip.dot(y) / length) : x;
  contact.m_lateralFrictionDir2 = contact.m_lateralFrictionDir1.cross(contact.m_normalWorldOnB);
  contact.m_contactPointFlags |= BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
}

} // namespace

void bc_rigid::recall(uint64_t otherId, const btRigidBody &other, btManifoldPoint &contact) {
  const btVector3 &normal = contact.m_normalWorldOnB, &point = contact.m_positionWorldOnA;
  Memory *nearest = nullptr;
  std::size_t end = std::min(memories.size(), recalled + SEARCH_REACH);
  for (std::size_t i = recalled - std::min(recalled, SEARCH_REACH); i < end; i++) {
    Memory &memory = memories[i];
    if (memory.otherId == otherId && memory.normal.dot(normal) > SAME_CONTACT_COSINE &&
        (nearest == nullptr || memory.point.distance2(point) < nearest->point.distance2(point))) {
      nearest = &memory;
    }
  }
  recalled++;
  btVector3 slip = (velocityAt(body, point) - velocityAt(other, contact.m_positionWorldOnB)) * body.getMass();
  if (nearest != nullptr) {
    contact.m_appliedImpulse = std::exchange(nearest->impulse, 0);
    slip -= nearest->friction;
  }
  aimFriction(contact, slip);
}

void bc_rigid_set_motion(bc_rigid *rigid, const bc_motion *motion) {
  rigid->body.setLinearVelocity(toBullet(motion->velocity));
  rigid->body.setAngularVelocity(toBullet(motion->angular_velocity));
  rigid->body.setCenterOfMassTransform(toBullet(motion->pose));
  rigid->body.activate();
}

bc_motion bc_rigid_get_motion(const bc_rigid *rigid) {
  const btRigidBody &body = rigid->body;
  return {fromBullet(body.getWorldTransform()), fromBullet(body.getLinearVelocity()),
          fromBullet(body.getAngularVelocity())};
}

bool bc_rigid_is_awake(const bc_rigid *rigid) {
  return rigid->body.isActive();
}

void bc_rigid_wake(bc_rigid *rigid) {
  rigid->body.activate();
}

void bc_rigid_set_gravity(bc_rigid *rigid, bc_vec3 gravity) {
  rigid->body.setGravity(toBullet(gravity));
  rigid->body.applyGravity();
}

void bc_rigid_apply_impulse(bc_rigid *rigid, bc_vec3 impulse, bc_vec3 offset) {
  rigid->body.activate();
  rigid->body.applyImpulse(toBullet(impulse), toBullet(offset));
}

bc_vec3 bc_rigid_received_impulse(const bc_rigid *rigid) {
  return fromBullet(rigid->received);
}
