// One rigid body.
#include "bulletc/rigid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace {

// A contact continues one of the last step if their normals are this close (the cosine).
constexpr double WARM_START_COSINE = 0.99;
// Contacts come in much the same order in each step, so one is looked for only this far from its place.
constexpr std::size_t WARM_START_SEARCH_RANGE = 24;

btVector3 velocityAt(const btRigidBody &body, const btVector3 &point) {
  return body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
}

// The first friction row may use up the whole friction limit, so it must point along the slip.
void aimFriction(btManifoldPoint &contact, const btVector3 &slip) {
  btVector3 x, y;
  btPlaneSpace1(contact.m_normalWorldOnB, x, y);
  double length = std::hypot(slip.dot(x), slip.dot(y));
  contact.m_lateralFrictionDir1 = length > 0 ? x * (slip.dot(x) / length) + y * (slip.dot(y) / length) : x;
  contact.m_lateralFrictionDir2 = contact.m_lateralFrictionDir1.cross(contact.m_normalWorldOnB);
  contact.m_contactPointFlags |= BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
}

} // namespace

void bc_rigid::warmStart(uint64_t otherId, const btRigidBody &other, btManifoldPoint &contact) {
  const btVector3 &normal = contact.m_normalWorldOnB, &point = contact.m_positionWorldOnA;
  SavedImpulse *nearest = nullptr;
  std::size_t end = std::min(savedImpulses.size(), warmStartCount + WARM_START_SEARCH_RANGE);
  for (std::size_t i = warmStartCount - std::min(warmStartCount, WARM_START_SEARCH_RANGE); i < end; i++) {
    SavedImpulse &saved = savedImpulses[i];
    if (saved.otherId == otherId && saved.normal.dot(normal) > WARM_START_COSINE &&
        (nearest == nullptr || saved.point.distance2(point) < nearest->point.distance2(point))) {
      nearest = &saved;
    }
  }
  warmStartCount++;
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

void bc_rigid_set_gravity(bc_rigid *rigid, vec3 gravity) {
  rigid->body.setGravity(toBullet(gravity));
  rigid->body.applyGravity();
}

void bc_rigid_apply_impulse(bc_rigid *rigid, vec3 impulse, vec3 offset) {
  rigid->body.activate();
  rigid->body.applyImpulse(toBullet(impulse), toBullet(offset));
}

vec3 bc_rigid_received_impulse(const bc_rigid *rigid) {
  return fromBullet(rigid->receivedImpulse);
}
