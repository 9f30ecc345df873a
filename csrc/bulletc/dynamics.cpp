// Bullet's dynamics world, with particles whose contacts the caller supplies.
#include "bulletc/rigid.hpp"

#include <cmath>

namespace {

// Longer steps are split. A little over 1/60 s, so that the usual tick is one step.
constexpr double LONGEST_STEP = 0.017;
constexpr int SOLVER_ITERATIONS = 20;
// Bullet's defaults reserve 12 MiB a world; past its pools it uses the heap.
constexpr int POOL_SIZE = 256;
constexpr std::size_t WORLD_BYTES = 4 << 20;
constexpr std::size_t BODY_BYTES = 4096;

struct ParticleContact {
  btRigidBody *particle;
  btCollisionObject *other;
  btVector3 point, normal;
  double gap;
};

btDefaultCollisionConstructionInfo smallPools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = POOL_SIZE;
  info.m_defaultMaxCollisionAlgorithmPoolSize = POOL_SIZE;
  return info;
}

// Adds to the layer test that one of the two must be dynamic: still pairs only cost time.
struct PairFilter final : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
    return (a->m_collisionFilterGroup & b->m_collisionFilterMask) != 0 &&
           (b->m_collisionFilterGroup & a->m_collisionFilterMask) != 0 && (isDynamic(a) || isDynamic(b));
  }

  static bool isDynamic(const btBroadphaseProxy *proxy) {
    return !static_cast<const btCollisionObject *>(proxy->m_clientObject)->isStaticOrKinematicObject();
  }
};

struct EveryPair final : btOverlapCallback {
  bool processOverlap(btBroadphasePair &) override {
    return true;
  }
};

class World final : public btDiscreteDynamicsWorld {
public:
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

  // stepSimulation would work out the velocity of kinematic bodies from their poses, and lose conveyors.
  void advance(double dt) {
    int steps = static_cast<int>(std::ceil(dt / LONGEST_STEP));
    applyGravity();
    for (stepsLeft = steps; stepsLeft > 0; stepsLeft--) {
      internalSingleStepSimulation(dt / steps);
      contacts.clear();
    }
    releasePredictiveContacts();
    clearForces();
  }

  std::vector<ParticleContact> contacts;

private:
  void createPredictiveContacts(btScalar dt) override {
    btDiscreteDynamicsWorld::createPredictiveContacts(dt);
    for (const ParticleContact &contact : contacts) {
      // The contact is solved in the first step alone, which may close only its share of the gap.
      double gap = contact.gap / stepsLeft;
      btManifoldPoint point(btVector3(0, 0, 0), btVector3(0, 0, 0), contact.normal, gap);
      point.m_positionWorldOnA = point.m_positionWorldOnB = contact.point;
      point.m_combinedRestitution = arrives(contact, gap, dt) ? contact.other->getRestitution() : 0;
      btPersistentManifold *manifold = m_dispatcher1->getNewManifold(contact.particle, contact.other);
      manifold->addManifoldPoint(point, true);
      m_predictiveManifolds.push_back(manifold);
    }
  }

  static bool arrives(const ParticleContact &contact, double gap, double dt) {
    const btRigidBody *other = btRigidBody::upcast(contact.other);
    return other != nullptr &&
           (other->getLinearVelocity() - contact.particle->getLinearVelocity()).dot(contact.normal) * dt >
               gap;
  }

  int stepsLeft = 0;
};

} // namespace

struct bc_dynamics {
  bc_dynamics() {
    immovable.setCollisionShape(&particleShape);
    world.getPairCache()->setOverlapFilterCallback(&filter);
    world.setForceUpdateAllAabbs(false);
    world.getSolverInfo().m_numIterations = SOLVER_ITERATIONS;
  }

  btSphereShape particleShape{1};
  btCollisionObject immovable;
  std::vector<std::unique_ptr<btRigidBody>> particles; // kept for reuse; declared first to outlive the world
  std::size_t particlesInUse = 0;
  PairFilter filter;
  btDefaultCollisionConfiguration configuration{smallPools()};
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  World world{&dispatcher, &broadphase, &solver, &configuration};
};

btDiscreteDynamicsWorld &worldOf(bc_dynamics *dynamics) {
  return dynamics->world;
}

void requireRoomForBody(bc_dynamics *dynamics) {
  std::size_t listBytes = sizeof(void *) * static_cast<std::size_t>(dynamics->world.getNumCollisionObjects());
  requireMemory(BODY_BYTES + 4 * listBytes);
}

bc_dynamics *bc_dynamics_create(void) {
  return hasMemory(WORLD_BYTES) ? new (std::nothrow) bc_dynamics : nullptr;
}

void bc_dynamics_destroy(bc_dynamics *dynamics) {
  delete dynamics;
}

void bc_dynamics_drop_contacts(bc_dynamics *dynamics) {
  EveryPair toRemove;
  dynamics->world.getPairCache()->processAllOverlappingPairs(&toRemove, &dynamics->dispatcher);
}

void bc_dynamics_step(bc_dynamics *dynamics, double dt, bc_vec3 gravity) {
  dynamics->world.setGravity(toBullet(gravity));
  dynamics->world.advance(dt);
  for (; dynamics->particlesInUse > 0; dynamics->particlesInUse--) {
    dynamics->particles[dynamics->particlesInUse - 1]->forceActivationState(DISABLE_SIMULATION);
  }
}

int bc_particle_add(bc_dynamics *dynamics, double mass, bc_vec3 position, bc_vec3 velocity) {
  if (dynamics->particlesInUse == dynamics->particles.size()) {
    try {
      std::unique_ptr<btRigidBody> created(new Checked<btRigidBody>(mass, nullptr, &dynamics->particleShape));
      requireRoomForBody(dynamics);
      dynamics->particles.push_back(std::move(created));
    } catch (const std::bad_alloc &) {
      return -1;
    }
    dynamics->particles.back()->setFlags(BT_DISABLE_WORLD_GRAVITY);
    dynamics->world.addRigidBody(dynamics->particles.back().get(), 0, 0);
  }
  btRigidBody &particle = *dynamics->particles[dynamics->particlesInUse];
  particle.setMassProps(mass, btVector3(0, 0, 0));
  particle.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), toBullet(position)));
  particle.setLinearVelocity(toBullet(velocity));
  particle.forceActivationState(DISABLE_DEACTIVATION);
  return static_cast<int>(dynamics->particlesInUse++);
}

bool bc_particle_add_contact(bc_dynamics *dynamics, int particle, bc_rigid *other, bc_vec3 point,
                             bc_vec3 normal, double gap) {
  try {
    dynamics->world.contacts.push_back({dynamics->particles[static_cast<std::size_t>(particle)].get(),
                                        other != nullptr ? other->body.get() : &dynamics->immovable,
                                        toBullet(point), toBullet(normal), gap});
    return true;
  } catch (const std::bad_alloc &) {
    return false;
  }
}

bc_vec3 bc_particle_velocity(const bc_dynamics *dynamics, int particle) {
  return fromBullet(dynamics->particles[static_cast<std::size_t>(particle)]->getLinearVelocity());
}
