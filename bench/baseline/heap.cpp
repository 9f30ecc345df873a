// Usage: heap COUNT
// The workload of bench/heap.lua on a btDiscreteDynamicsWorld with all of Bullet's defaults. Prints "cost",
// and the milliseconds per tick.
#include <btBulletDynamicsCommon.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>

static_assert(sizeof(btScalar) == sizeof(double), "the heap's baseline is double-precision Bullet");

namespace {

constexpr int TICKS = 120, LARGE_HEAP = 500;
constexpr double DT = 1.0 / 60, GRAVITY = 9.81, MASS = 20;
constexpr double SPACING = 1.2, LAYER_HEIGHT = 1.3, STAGGER = 0.5, JITTER = 0.09;

// Stream 0 of bench/random.lua.
class Random {
public:
  Random() {
    for (int i = 0; i < WARM_UP_DRAWS; i++) {
      draw();
    }
  }

  double draw() {
    state = state * MULTIPLIER % MODULUS;
    return static_cast<double>(state) / MODULUS;
  }

private:
  static constexpr std::int64_t MULTIPLIER = 48271, MODULUS = 2147483647, WARM_UP_DRAWS = 3;
  std::int64_t state = 7920;
};

class Heap {
public:
  explicit Heap(int count) {
    world.setGravity({0, -GRAVITY, 0});
    add(floor, 0, {0, -0.5, 0});
    Random random;
    int side = count > LARGE_HEAP ? 10 : 5;
    for (int i = 0; i < count; i++) {
      int column = i % side, row = i / side % side, layer = i / (side * side);
      double x = column * SPACING + (layer % 2) * STAGGER + JITTER * (2 * random.draw() - 1);
      double z = row * SPACING + (layer % 2) * STAGGER + JITTER * (2 * random.draw() - 1);
      add(crate, MASS, {x, 1 + layer * LAYER_HEIGHT, z});
    }
  }

  void step() {
    world.stepSimulation(DT, 0);
  }

private:
  void add(btBoxShape &shape, double mass, const btVector3 &position) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
    shape.calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin(position);
    bodies.emplace_back(info);
    world.addRigidBody(&bodies.back());
  }

  btBoxShape floor{{200, 0.5, 200}}, crate{{0.5, 0.5, 0.5}};
  std::deque<btRigidBody> bodies; // declared before the world, so that they outlive it
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

} // namespace

int main(int argumentCount, char **arguments) {
  int count = argumentCount == 2 ? static_cast<int>(std::strtol(arguments[1], nullptr, 10)) : 0;
  if (count <= 0) {
    std::fputs("Usage: heap COUNT\n", stderr);
    return 1;
  }
  Heap heap(count);
  std::clock_t start = std::clock();
  for (int tick = 0; tick < TICKS; tick++) {
    heap.step();
  }
  std::printf("cost %g\n", 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / TICKS);
}
