// Usage: baseline FILE.scene [idle]
// The workload of bench/crowd.lua on Bullet's own btKinematicCharacterController. Prints "name value" lines.
#include "scene.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <algorithm>
#include <btBulletCollisionCommon.h>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <deque>
#include <numeric>
#include <stdexcept>

static_assert(sizeof(btScalar) == sizeof(float), "the baseline is single-precision Bullet");

constexpr btScalar RADIUS = 0.3F, HEIGHT = 1.8F, STEP_HEIGHT = 0.35F, MAX_SLOPE_DEGREES = 50;
constexpr double PI = 3.14159265358979323846, DT = 1.0 / 60, GRAVITY = 20, SPEED = 4, JUMP_HEIGHT = 1;
constexpr int SETTLING_TICKS = 30, TIMED_TICKS = 600, TURN_PERIOD = 60, JUMP_PERIOD = 180;

class Walker : public btKinematicCharacterController {
public:
  Walker(btPairCachingGhostObject *ghost, btConvexShape *shape, int number, const btVector3 &spawnFoot)
      : btKinematicCharacterController(ghost, shape, STEP_HEIGHT, btVector3(0, 1, 0)), index(number),
        spawn(spawnFoot + btVector3(0, HEIGHT / 2, 0)), randomState(1 + 7919 * (int64_t{number} + 1)) {
    setGravity(btVector3(0, -GRAVITY, 0));
    setMaxSlope(btRadians(MAX_SLOPE_DEGREES));
    respawn();
    for (int i = 0; i < 3; i++)
      draw();
  }

  // Returns whether it jumped.
  bool steer(const Scene &scene, int tick) {
    if (tick == 0 || (tick + index) % TURN_PERIOD == 0) {
      double angle = 2 * PI * draw();
      headingX = std::cos(angle);
      headingZ = std::sin(angle);
    }
    double towardX = scene.centerX - center().x(), towardZ = scene.centerZ - center().z();
    if (std::abs(towardX) > scene.halfX || std::abs(towardZ) > scene.halfZ) {
      headingX = towardX / std::hypot(towardX, towardZ);
      headingZ = towardZ / std::hypot(towardX, towardZ);
    }
    wantsJump = wantsJump || (tick + 7 * index) % JUMP_PERIOD == 0;
    if (!wantsJump || !onGround())
      return false;
    wantsJump = false;
    jump(btVector3(0, btScalar(std::sqrt(2 * GRAVITY * JUMP_HEIGHT)), 0));
    return true;
  }

  void move(const Scene &scene, btCollisionWorld &world) {
    setWalkDirection(btVector3(btScalar(headingX * SPEED * DT), 0, btScalar(headingZ * SPEED * DT)));
    updateAction(&world, btScalar(DT));
    if (center().y() - HEIGHT / 2 < scene.killHeight)
      respawn();
  }

  // The horizontal distance since the last call.
  double takeDistance() {
    btVector3 moved = center() - lastCenter;
    lastCenter = center();
    return std::hypot(moved.x(), moved.z());
  }

private:
  int index;
  btVector3 spawn, lastCenter;
  int64_t randomState;
  double headingX = 0, headingZ = 0;
  bool wantsJump = false;

  const btVector3 &center() const {
    return m_ghostObject->getWorldTransform().getOrigin();
  }

  double draw() {
    randomState = randomState * 48271 % 2147483647;
    return double(randomState) / 2147483647;
  }

  void respawn() {
    warp(spawn);
    m_verticalVelocity = 0;
    lastCenter = spawn;
  }
};

class Crowd {
public:
  explicit Crowd(Scene &source) : scene(source) {
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
    world.setForceUpdateAllAabbs(false);
    world.getDispatchInfo().m_allowedCcdPenetration = 0.0001F;
    for (const Box &box : source.boxes) {
      boxShapes.emplace_back(box.halfSize);
      addStatic(&boxShapes.back(), box.pose);
    }
    for (Mesh &mesh : source.meshes) {
      triangles.emplace_back(int(mesh.indices.size() / 3), mesh.indices.data(), int(3 * sizeof(int)),
                             int(mesh.vertices.size() / 3), mesh.vertices.data(), int(3 * sizeof(btScalar)));
      meshShapes.emplace_back(&triangles.back(), true);
      addStatic(&meshShapes.back(), btTransform::getIdentity());
    }
    for (const btVector3 &spawn : source.spawns)
      addWalker(spawn);
    broadphase.optimize();
  }

  // Returns the number of jumps.
  int step(int tick, bool isSteered) {
    for (btPairCachingGhostObject &ghost : ghosts)
      world.updateSingleAabb(&ghost);
    world.computeOverlappingPairs();
    int jumps = 0;
    for (Walker &walker : walkers) {
      jumps += isSteered && walker.steer(scene, tick);
      walker.move(scene, world);
    }
    return jumps;
  }

  double takeDistance() {
    double sum = 0;
    for (Walker &walker : walkers)
      sum += walker.takeDistance();
    return sum;
  }

private:
  const Scene &scene;
  // Bullet keeps pointers to all of these, and a deque never moves what it holds.
  std::deque<btBoxShape> boxShapes;
  std::deque<btTriangleIndexVertexArray> triangles;
  std::deque<btBvhTriangleMeshShape> meshShapes;
  std::deque<btCollisionObject> statics;
  std::deque<btPairCachingGhostObject> ghosts;
  std::deque<Walker> walkers;
  btCapsuleShape capsule{RADIUS, HEIGHT - 2 * RADIUS};
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btGhostPairCallback ghostPairs;
  btDbvtBroadphase broadphase;
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};

  void addStatic(btCollisionShape *shape, const btTransform &pose) {
    statics.emplace_back();
    statics.back().setCollisionShape(shape);
    statics.back().setWorldTransform(pose);
    world.addCollisionObject(&statics.back(), btBroadphaseProxy::StaticFilter,
                             btBroadphaseProxy::CharacterFilter);
  }

  void addWalker(const btVector3 &spawn) {
    ghosts.emplace_back();
    btPairCachingGhostObject &ghost = ghosts.back();
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    walkers.emplace_back(&ghost, &capsule, int(walkers.size()), spawn);
    world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
  }
};

static void run(Scene scene, bool isIdle) {
  Crowd crowd(scene);
  for (int tick = 0; tick < SETTLING_TICKS; tick++)
    crowd.step(tick, false);
  crowd.takeDistance();

  std::vector<double> times;
  double distance = 0;
  int jumps = 0;
  for (int tick = 0; tick < TIMED_TICKS; tick++) {
    std::clock_t start = std::clock();
    jumps += crowd.step(tick, !isIdle);
    times.push_back(1e6 * double(std::clock() - start) / CLOCKS_PER_SEC / double(scene.spawns.size()));
    distance += crowd.takeDistance();
  }

  std::sort(times.begin(), times.end());
  std::printf("cost %g\n", std::accumulate(times.begin(), times.end(), 0.0) / TIMED_TICKS);
  std::printf("p99 %g\nworst %g\n", times[TIMED_TICKS * 99 / 100 - 1], times.back());
  std::printf("speed %g\njumps %d\n", distance / (TIMED_TICKS * DT * double(scene.spawns.size())), jumps);
}

int main(int argc, char **argv) {
  try {
    if (argc < 2)
      throw std::runtime_error("usage: baseline FILE.scene [idle]");
    run(readScene(argv[1]), argc > 2);
    return 0;
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
