// Rigid bodies and their shapes.
#include "bulletc/rigid.hpp"

#include "bulletc/balancer.hpp"

#include <algorithm>

namespace {

// Bullet's contacts need a margin. Boxes and cylinders keep it inside; a hull grows by it, so it gets less.
constexpr double INNER_MARGIN_SHARE = 0.05;
constexpr double HULL_MARGIN_SHARE = 0.002;
// A body that moves further than this share of its thickness in a step is swept.
constexpr double SWEPT_SHARE = 0.4;
// Bullet's own default lets a crate that is pushed slowly fall asleep.
constexpr double SLEEP_SPEED_SHARE = 0.05;
constexpr double SLEEP_ANGULAR_SPEED = 0.05;
constexpr std::size_t BYTES_PER_PART = 1024;

class TrianglesOnDemand : public btConcaveShape {
public:
  explicit TrianglesOnDemand(const bc_rigid_part &source) : part(source) {
    // Bullet would take CUSTOM_CONCAVE_SHAPE_TYPE for its own distance field, which has the same number.
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
  }

  void processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                           const btVector3 &max) const override {
    bc_bounds within = {fromBullet(min), fromBullet(max)};
    part.list_triangles(part.source, &within, passOn, callback);
  }

  void getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const override {
    btTransformAabb(toBullet(part.bounds.min), toBullet(part.bounds.max), 0, transform, min, max);
  }

  void setLocalScaling(const btVector3 &) override {}

  const btVector3 &getLocalScaling() const override {
    return unscaled;
  }

  void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
    inertia.setZero();
  }

  const char *getName() const override {
    return "triangles";
  }

private:
  static void passOn(void *callback, const bc_vec3 corners[3], int index) {
    btVector3 triangle[3] = {toBullet(corners[0]), toBullet(corners[1]), toBullet(corners[2])};
    static_cast<btTriangleCallback *>(callback)->processTriangle(triangle, 0, index);
  }

  bc_rigid_part part;
  btVector3 unscaled{1, 1, 1};
};

double thinnestSide(const btVector3 &size) {
  return size[size.minAxis()];
}

template <typename Shape> btCollisionShape *withInnerMargin(const btVector3 &half) {
  auto *shape = new Checked<Shape>(half);
  shape->setMargin(INNER_MARGIN_SHARE * thinnestSide(half));
  return shape;
}

btCollisionShape *newHull(const bc_rigid_part &part) {
  const bc_convex &convex = *part.convex;
  auto *hull = new Checked<btConvexHullShape>(&convex.points->x, convex.point_count, sizeof(bc_vec3));
  hull->setMargin(HULL_MARGIN_SHARE * toBullet(part.bounds.max).distance(toBullet(part.bounds.min)));
  hull->recalcLocalAabb();
  return hull;
}

btCollisionShape *newShape(const bc_rigid_part &part) {
  if (part.convex == nullptr) {
    return new Checked<TrianglesOnDemand>(part);
  }
  const bc_convex &convex = *part.convex;
  requireMemory(BYTES_PER_PART + sizeof(btVector3) * static_cast<std::size_t>(convex.point_count));
  switch (convex.kind) {
  case BC_BOX:
    return withInnerMargin<btBoxShape>(toBullet(convex.half));
  case BC_CYLINDER:
    return withInnerMargin<btCylinderShape>(toBullet(convex.half));
  case BC_HULL:
    return newHull(part);
  default:
    if (convex.half.y > 0) {
      return new Checked<btCapsuleShape>(convex.radius, 2 * convex.half.y);
    }
    return new Checked<btSphereShape>(convex.radius);
  }
}

void buildShapes(bc_rigid &rigid, const bc_rigid_settings &settings) {
  rigid.shapes.reserve(static_cast<std::size_t>(settings.part_count) + 1);
  for (int i = 0; i < settings.part_count; i++) {
    rigid.shapes.emplace_back(newShape(settings.get_part(settings.owner, i)));
  }
  if (settings.part_count == 1 &&
      toBullet(settings.get_part(settings.owner, 0).pose) == btTransform::getIdentity()) {
    return;
  }
  Balancer balancer;
  balancer.reserve(settings.part_count);
  requireMemory(BYTES_PER_PART * static_cast<std::size_t>(settings.part_count));
  auto *compound = new Checked<btCompoundShape>(true, settings.part_count);
  rigid.shapes.emplace_back(compound);
  for (int i = 0; i < settings.part_count; i++) {
    btCollisionShape *child = rigid.shapes[static_cast<std::size_t>(i)].get();
    compound->addChildShape(toBullet(settings.get_part(settings.owner, i).pose), child);
    balancer.balanceAbove(*compound->getDynamicAabbTree(), compound->getChildList()[i].m_node);
  }
}

void makeDynamic(btRigidBody &body, double mass) {
  btVector3 inertia, min, max;
  body.getCollisionShape()->calculateLocalInertia(mass, inertia);
  body.getCollisionShape()->getAabb(btTransform::getIdentity(), min, max);
  body.setMassProps(mass, inertia);
  double thickness = thinnestSide(max - min);
  body.setCcdMotionThreshold(SWEPT_SHARE * thickness);
  body.setCcdSweptSphereRadius(SWEPT_SHARE * thickness / 2);
  body.setSleepingThresholds(SLEEP_SPEED_SHARE * thickness, SLEEP_ANGULAR_SPEED);
}

void place(btRigidBody &body, const bc_motion &motion) {
  body.setLinearVelocity(toBullet(motion.velocity));
  body.setAngularVelocity(toBullet(motion.angular_velocity));
  body.setWorldTransform(toBullet(motion.pose));
  body.setCenterOfMassTransform(toBullet(motion.pose));
  // A still body that counted as awake would keep everything that rests on it awake.
  bool still = body.getLinearVelocity().isZero() && body.getAngularVelocity().isZero();
  body.forceActivationState(body.isKinematicObject() && still ? ISLAND_SLEEPING : ACTIVE_TAG);
  body.setDeactivationTime(0);
}

} // namespace

bc_rigid *bc_rigid_create(bc_dynamics *dynamics, const bc_rigid_settings *settings, const bc_motion *motion) {
  try {
    auto rigid = std::make_unique<bc_rigid>();
    buildShapes(*rigid, *settings);
    rigid->body.reset(new Checked<btRigidBody>(0, nullptr, rigid->shapes.back().get()));
    btRigidBody &body = *rigid->body;
    body.setFriction(settings->friction);
    body.setRestitution(settings->restitution);
    requireRoomForBody(dynamics);
    int layer = static_cast<int>(settings->layer), mask = static_cast<int>(settings->mask);
    if (settings->mass > 0) {
      makeDynamic(body, settings->mass);
      place(body, *motion);
      worldOf(dynamics).addRigidBody(&body, layer, mask);
    } else {
      // Unless it is static too, Bullet stops following a body that is over 1e6 across.
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT | btCollisionObject::CF_STATIC_OBJECT);
      place(body, *motion);
      worldOf(dynamics).addCollisionObject(&body, layer, mask);
    }
    return rigid.release();
  } catch (const std::bad_alloc &) {
    return nullptr;
  }
}

void bc_rigid_destroy(bc_dynamics *dynamics, bc_rigid *rigid) {
  worldOf(dynamics).removeRigidBody(rigid->body.get());
  delete rigid;
}

void bc_rigid_set_motion(bc_dynamics *dynamics, bc_rigid *rigid, const bc_motion *motion) {
  place(*rigid->body, *motion);
  worldOf(dynamics).updateSingleAabb(rigid->body.get());
}

bc_motion bc_rigid_get_motion(const bc_rigid *rigid) {
  const btRigidBody &body = *rigid->body;
  return {fromBullet(body.getWorldTransform()), fromBullet(body.getLinearVelocity()),
          fromBullet(body.getAngularVelocity())};
}

bool bc_rigid_is_awake(const bc_rigid *rigid) {
  return rigid->body->isActive();
}

void bc_rigid_wake(bc_rigid *rigid) {
  rigid->body->activate();
}

void bc_rigid_apply_impulse(bc_rigid *rigid, bc_vec3 impulse, bc_vec3 offset) {
  rigid->body->activate();
  rigid->body->applyImpulse(toBullet(impulse), toBullet(offset));
}

void bc_rigid_apply_force(bc_rigid *rigid, bc_vec3 force, bc_vec3 offset) {
  rigid->body->activate();
  rigid->body->applyForce(toBullet(force), toBullet(offset));
}

double bc_rigid_mobility(const bc_rigid *rigid, bc_vec3 offset, bc_vec3 direction) {
  const btRigidBody &body = *rigid->body;
  return body.computeImpulseDenominator(body.getCenterOfMassPosition() + toBullet(offset),
                                        toBullet(direction));
}
