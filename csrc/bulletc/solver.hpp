// What we add to Bullet's constraint solver.
#ifndef BULLETC_SOLVER_HPP
#define BULLETC_SOLVER_HPP

#include "bulletc/rigid.hpp"

#include <algorithm>
#include <cmath>

// A light body between a heavy one and a wall passes on only its own momentum in each iteration. So each
// island of bodies gets iterations in proportion to the ratio of its masses, as far as its size allows.
class Solver final : public btSequentialImpulseConstraintSolver {
public:
  btScalar solveGroup(btCollisionObject **bodies, int bodyCount, btPersistentManifold **manifolds,
                      int manifoldCount, btTypedConstraint **constraints, int constraintCount,
                      const btContactSolverInfo &defaults, btIDebugDraw *drawer,
                      btDispatcher *dispatcher) override {
    double lightest = BT_INFINITY, heaviest = 0;
    for (int i = 0; i < bodyCount; i++) {
      double mass = btRigidBody::upcast(bodies[i])->getMass();
      lightest = std::min(lightest, mass);
      heaviest = std::max(heaviest, mass);
    }
    double wanted =
        std::min(ITERATIONS_PER_RATIO * heaviest / lightest, ITERATION_BUDGET / (manifoldCount + 1));
    btContactSolverInfo info = defaults;
    info.m_numIterations = static_cast<int>(std::fmax(MIN_SOLVER_ITERATIONS, wanted));
    return btSequentialImpulseConstraintSolver::solveGroup(
        bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer, dispatcher);
  }

private:
  btScalar solveSingleIteration(int iteration, btCollisionObject **bodies, int bodyCount,
                                btPersistentManifold **manifolds, int manifoldCount,
                                btTypedConstraint **constraints, int constraintCount,
                                const btContactSolverInfo &info, btIDebugDraw *drawer) override {
    double change = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
    btConstraintArray &rows = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i + 1 < rows.size(); i += 2) {
      double normalImpulse = m_tmpSolverContactConstraintPool[rows[i].m_frictionIndex].m_appliedImpulse;
      if (normalImpulse > 0) {
        limitToFrictionCone(rows[i], rows[i + 1], normalImpulse);
      } else {
        change += clearFriction(rows[i]) + clearFriction(rows[i + 1]);
      }
    }
    return change;
  }

  // Bullet limits a contact's two friction rows separately, which makes friction up to 41% too strong on the
  // diagonal. Here the second gets only what the first leaves.
  static void limitToFrictionCone(const btSolverConstraint &first, btSolverConstraint &second,
                                  double normalImpulse) {
    double used = first.m_appliedImpulse / normalImpulse;
    second.m_friction = std::sqrt(std::max(first.m_friction * first.m_friction - used * used, 0.0));
  }

  // Bullet keeps the friction of an earlier iteration at a contact that has since separated. Returns the
  // square of the change in speed.
  double clearFriction(btSolverConstraint &row) {
    if (row.m_appliedImpulse == 0) {
      return 0;
    }
    row.m_lowerLimit = row.m_upperLimit = 0;
    double change = resolveSingleConstraintRowGeneric(m_tmpSolverBodyPool[row.m_solverBodyIdA],
                                                      m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
    return change * change;
  }

  static constexpr double MIN_SOLVER_ITERATIONS = 20, ITERATIONS_PER_RATIO = 50;
  static constexpr double ITERATION_BUDGET = 10000; // iterations times manifolds
};

// Drives a body's centre forward. Unlike an impulse given beforehand, it feels what the body runs into.
class Push final : public btTypedConstraint {
public:
  Push(btRigidBody &body, btRigidBody &staticBody, const btVector3 &pushDirection, double topSpeed,
       double maxImpulse)
      : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, body, staticBody), direction(pushDirection),
        speed(topSpeed), impulse(maxImpulse) {}

  void getInfo1(btConstraintInfo1 *info) override {
    info->m_numConstraintRows = 1;
    info->nub = 0;
  }

  void getInfo2(btConstraintInfo2 *info) override {
    for (int i = 0; i < 3; i++) {
      info->m_J1linearAxis[i] = direction[i];
    }
    *info->m_constraintError = speed;
    *info->m_lowerLimit = 0;
    *info->m_upperLimit = impulse;
  }

  void setParam(int, btScalar, int) override {}

  btScalar getParam(int, int) const override {
    return 0;
  }

private:
  btVector3 direction;
  double speed, impulse;
};

#endif
