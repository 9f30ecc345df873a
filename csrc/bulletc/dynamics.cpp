// Bullet's dynamics world, which solves the caller's contacts, moves the bodies and lets them sleep.
#include "bulletc/solver.hpp"

#include <memory>

namespace {

constexpr double SLEEP_ANGULAR_SPEED = 0.05;
constexpr double SLEEP_SECONDS = 2;
// The solver stops early once an iteration changes no speed by more than this.
constexpr double SOLVED_SPEED = 1e-7;
constexpr std::size_t WORLD_BYTES = 4 << 20;
// What Bullet's own lists may need for each body and for each manifold.
constexpr std::size_t BODY_BYTES = 1024, MANIFOLD_BYTES = 8192;

// Bullet's defaults reserve 12 MiB per world, for contacts that we keep ourselves.
btDefaultCollisionConstructionInfo smallPools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1;
  return info;
}

struct Contact {
  btPersistentManifold manifold;
  bc_rigid *body;
  uint64_t otherId;
};

struct Dispatcher final : btCollisionDispatcher {
  using btCollisionDispatcher::btCollisionDispatcher;
  using btCollisionDispatcher::m_manifoldsPtr;
};

// Its bodies stay out of the broadphase, which would find nothing that we use.
class World final : public btDiscreteDynamicsWorld {
public:
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

  void add(btRigidBody &body) {
    if (m_collisionObjects.size() == m_collisionObjects.capacity()) {
      requireMemory(BODY_BYTES * static_cast<std::size_t>(m_collisionObjects.size() + 1));
    }
    body.setWorldArrayIndex(m_collisionObjects.size());
    m_collisionObjects.push_back(&body);
    m_nonStaticRigidBodies.push_back(&body);
  }

  // The two lists are in the same order, so neither need be searched.
  void remove(btRigidBody &body) {
    int index = body.getWorldArrayIndex();
    m_collisionObjects[m_collisionObjects.size() - 1]->setWorldArrayIndex(index);
    m_collisionObjects.removeAtIndex(index);
    m_nonStaticRigidBodies.removeAtIndex(index);
  }

  void advance(double dt, std::vector<Contact> &contacts, std::vector<Push> &pushes) {
    auto &manifolds = static_cast<Dispatcher *>(m_dispatcher1)->m_manifoldsPtr;
    for (Contact &contact : contacts) {
      manifolds.push_back(&contact.manifold);
      m_predictiveManifolds.push_back(&contact.manifold); // islands are joined by this list
    }
    for (Push &push : pushes) {
      m_constraints.push_back(&push);
    }
    m_solverInfo.m_timeStep = dt;
    calculateSimulationIslands();
    solveConstraints(m_solverInfo);
    integrateTransforms(dt);
    updateActivationState(dt);
    clearForces();
    manifolds.resize(0);
    m_predictiveManifolds.resize(0);
    m_constraints.resize(0);
  }

private:
  // Bullet's own version lets a body that was ready to sleep do so even after it has been set moving.
  void updateActivationState(btScalar dt) override {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
      btRigidBody &body = *m_nonStaticRigidBodies[i];
      if (body.isActive()) {
        body.updateDeactivation(dt);
        body.setActivationState(body.getDeactivationTime() > SLEEP_SECONDS ? WANTS_DEACTIVATION : ACTIVE_TAG);
      } else {
        body.setLinearVelocity(btVector3(0, 0, 0));
        body.setAngularVelocity(btVector3(0, 0, 0));
      }
    }
  }
};

// Keeps each contact's impulse for the next step to start from.
void saveImpulses(std::vector<Contact> &contacts) {
  for (Contact &contact : contacts) {
    contact.body->savedImpulses.clear();
    contact.body->warmStartCount = 0;
    contact.body->receivedImpulse.setZero();
  }
  for (Contact &contact : contacts) {
    for (int i = 0; i < contact.manifold.getNumContacts(); i++) {
      const btManifoldPoint &point = contact.manifold.getContactPoint(i);
      btVector3 friction = point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                           point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
      contact.body->savedImpulses.push_back({contact.otherId, point.m_normalWorldOnB,
                                             point.m_positionWorldOnA, friction, point.m_appliedImpulse});
      if (!contact.manifold.getBody1()->isStaticOrKinematicObject()) {
        contact.body->receivedImpulse += point.m_normalWorldOnB * point.m_appliedImpulse;
      }
    }
  }
}

} // namespace

struct bc_dynamics {
  bc_dynamics() {
    staticBody.body.forceActivationState(ISLAND_SLEEPING);
    btContactSolverInfo &info = world.getSolverInfo();
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    info.m_minimumSolverBatchSize = 1; // one island at a time
    info.m_leastSquaresResidualThreshold = SOLVED_SPEED * SOLVED_SPEED;
    info.m_splitImpulsePenetrationThreshold = 0; // leaving an overlap gives no speed
    info.m_warmstartingFactor = 1;
  }

  std::unique_ptr<bc_rigid> newRigid() {
    auto rigid = std::make_unique<bc_rigid>(&noShape);
    world.add(rigid->body);
    return rigid;
  }

  // Bullet's lists grow in the step itself, whenever it has more to solve than ever before.
  bool hasRoomToStep() {
    std::size_t bodyCount = static_cast<std::size_t>(world.getNumCollisionObjects());
    std::size_t contactCount = contacts.size() + pushes.size();
    if (bodyCount > mostBodies || contactCount > mostContacts) {
      if (!hasMemory(BODY_BYTES * bodyCount + MANIFOLD_BYTES * contactCount)) {
        return false;
      }
      mostBodies = std::max(mostBodies, bodyCount);
      mostContacts = std::max(mostContacts, contactCount);
    }
    return true;
  }

  btPersistentManifold &newManifold(const bc_contact &contact) {
    const bc_rigid &other = contact.other != nullptr ? *contact.other : staticBody;
    contacts.push_back({{&contact.body->body, &other.body, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT},
                        contact.body,
                        contact.other_id});
    return contacts.back().manifold;
  }

  btEmptyShape noShape;
  bc_rigid staticBody{&noShape};
  std::vector<std::unique_ptr<bc_rigid>> temporaries; // kept for reuse; declared first to outlive the world
  std::size_t temporariesInUse = 0, mostBodies = 0, mostContacts = 0;
  std::vector<Contact> contacts;
  std::vector<Push> pushes;
  btDefaultCollisionConfiguration configuration{smallPools()};
  Dispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  Solver solver;
  World world{&dispatcher, &broadphase, &solver, &configuration};
};

bc_dynamics *bc_dynamics_create(void) {
  return hasMemory(WORLD_BYTES) ? new (std::nothrow) bc_dynamics : nullptr;
}

void bc_dynamics_destroy(bc_dynamics *dynamics) {
  delete dynamics;
}

bool bc_dynamics_step(bc_dynamics *dynamics, double dt) {
  bool hasRoom = dynamics->hasRoomToStep();
  try {
    if (hasRoom) {
      dynamics->world.advance(dt, dynamics->contacts, dynamics->pushes);
      saveImpulses(dynamics->contacts);
    }
  } catch (const std::bad_alloc &) {
    hasRoom = false;
  }
  dynamics->contacts.clear();
  dynamics->pushes.clear();
  for (; dynamics->temporariesInUse > 0; dynamics->temporariesInUse--) {
    dynamics->temporaries[dynamics->temporariesInUse - 1]->body.forceActivationState(DISABLE_SIMULATION);
  }
  return hasRoom;
}

bool bc_dynamics_add_contact(bc_dynamics *dynamics, const bc_contact *contact) try {
  btPersistentManifold *manifold = nullptr;
  btVector3 normal = toBullet(contact->normal), unused(0, 0, 0);
  for (int i = 0; i < contact->point_count; i++) {
    if (i % MANIFOLD_CACHE_SIZE == 0) {
      manifold = &dynamics->newManifold(*contact);
    }
    btManifoldPoint point(unused, unused, normal, contact->points[i].gap);
    point.m_positionWorldOnA = toBullet(contact->points[i].on_body);
    point.m_positionWorldOnB = toBullet(contact->points[i].on_other);
    point.m_combinedFriction = contact->friction;
    point.m_combinedRestitution = contact->restitution;
    contact->body->warmStart(contact->other_id, *btRigidBody::upcast(manifold->getBody1()), point);
    manifold->setNumContacts(i % MANIFOLD_CACHE_SIZE + 1);
    manifold->getContactPoint(i % MANIFOLD_CACHE_SIZE) = point;
  }
  return true;
} catch (const std::bad_alloc &) {
  return false;
}

bool bc_dynamics_add_push(bc_dynamics *dynamics, bc_rigid *rigid, vec3 direction, double speed,
                          double impulse) try {
  dynamics->pushes.emplace_back(rigid->body, dynamics->staticBody.body, toBullet(direction), speed, impulse);
  return true;
} catch (const std::bad_alloc &) {
  return false;
}

bc_rigid *bc_dynamics_add_temporary(bc_dynamics *dynamics, double mass, const bc_motion *motion) try {
  if (dynamics->temporariesInUse == dynamics->temporaries.size()) {
    if (dynamics->temporaries.size() == dynamics->temporaries.capacity()) {
      dynamics->temporaries.reserve(2 * dynamics->temporaries.size() + 1);
    }
    dynamics->temporaries.push_back(dynamics->newRigid());
  }
  bc_rigid *rigid = dynamics->temporaries[dynamics->temporariesInUse++].get();
  rigid->body.setMassProps(mass, btVector3(0, 0, 0));
  rigid->body.setCollisionFlags(mass > 0 ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
  bc_rigid_set_motion(rigid, motion);
  // One that drives other bodies keeps them awake; one that is driven sleeps when they do.
  rigid->body.forceActivationState(mass > 0 ? WANTS_DEACTIVATION : ACTIVE_TAG);
  rigid->savedImpulses.clear();
  rigid->receivedImpulse.setZero();
  return rigid;
} catch (const std::bad_alloc &) {
  return nullptr;
}

bc_rigid *bc_rigid_create(bc_dynamics *dynamics, double mass, vec3 inertia, double sleep_speed) try {
  std::unique_ptr<bc_rigid> rigid = dynamics->newRigid();
  rigid->body.setMassProps(mass, toBullet(inertia));
  rigid->body.setSleepingThresholds(sleep_speed, SLEEP_ANGULAR_SPEED);
  return rigid.release();
} catch (const std::bad_alloc &) {
  return nullptr;
}

void bc_rigid_destroy(bc_dynamics *dynamics, bc_rigid *rigid) {
  dynamics->world.remove(rigid->body);
  delete rigid;
}
