#include "dynamics/plan.h"

/* The iterations stop when they change no body's speed by more than this fraction of the speed at which it
 * may sleep. */
#define SOLVED_FRACTION 2e-5
/* A small island may iterate until it is solved, and a large one gets only the least number. The budget is
 * iterations times constraints. A light body between a heavy one and a wall passes on only its own momentum
 * in each iteration, so the budget grows with the ratio of the masses, up to a factor. */
#define ITERATION_BUDGET 1200.0
#define MAX_BUDGET_FACTOR 16.0
enum { MIN_ITERATIONS = 8, MAX_ITERATIONS = 2000 };

/* Solving an island as a stack is dear, and does little for a large one that tumbles. So a large one must be
 * calm: the root mean square of its speeds is less than this many times the speed at which it may sleep. */
#define CALM_SLEEP_SPEEDS 3.0
enum { SMALL_ISLAND_CONSTRAINTS = 64 };
/* Iterating alone can hold up a low stack, unless its masses differ by more than this ratio. */
#define UNEVEN_MASS_RATIO 4.0
enum { TALL_STOREYS = 6, UNEVEN_STOREYS = 2 };
#define STOREY_BUDGET 16000.0
enum { MIN_STOREY_ITERATIONS = 4, MAX_STOREY_ITERATIONS = 30 };
/* A body that overlaps another by this many slops has sunk into it. */
#define SUNK_SLOPS 200.0

/* Whether a heavy body has sunk into a far lighter one, which shows that iterating has not been enough. */
static bool has_sunk(const sf_island *island) {
  for (sf_constraint *c = island->first[0]; c != island->first[SF_RANK_MOVER]; c = c->next) {
    double lighter = sf_min(c->body->mass, c->other->mass), heavier = sf_max(c->body->mass, c->other->mass);
    for (int i = 0; heavier > UNEVEN_MASS_RATIO * lighter && i < c->point_count; i++) {
      if (c->points[i].gap < -SUNK_SLOPS * c->slop) {
        return true;
      }
    }
  }
  return false;
}

sf_plan sf_plan_for(const sf_island *island, double dt) {
  double lightest = HUGE_VAL, heaviest = 0, tolerance = HUGE_VAL, unrest = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    lightest = sf_min(lightest, rigid->mass);
    heaviest = sf_max(heaviest, rigid->mass);
    if (rigid->id != 0) {
      double speed = SOLVED_FRACTION * rigid->sleep_speed;
      tolerance = sf_min(tolerance, rigid->mass * speed * speed);
      double calm_speed = CALM_SLEEP_SPEEDS * rigid->sleep_speed;
      unrest += vec_length_squared(rigid->velocity.linear) - calm_speed * calm_speed;
    }
  }
  double count = island->constraint_count + 1;
  double budget = ITERATION_BUDGET * sf_min(heaviest / lightest, MAX_BUDGET_FACTOR);
  bool is_uneven = heaviest > UNEVEN_MASS_RATIO * lightest;
  bool is_small = island->constraint_count <= SMALL_ISLAND_CONSTRAINTS, is_calm = unrest < 0;
  return (sf_plan){
      .island = island,
      .dt = dt,
      .iterations = (int)sf_clamp(budget / count, MIN_ITERATIONS, MAX_ITERATIONS),
      .tolerance = tolerance,
      .may_be_stack = is_small || is_calm || (is_uneven && has_sunk(island)),
      .least_storeys = is_uneven ? UNEVEN_STOREYS : TALL_STOREYS,
      .storey_iterations = (int)sf_clamp(STOREY_BUDGET / count, MIN_STOREY_ITERATIONS, MAX_STOREY_ITERATIONS),
      .is_uneven = is_uneven,
      .is_settling = is_calm && !is_small && island->first[SF_RANK_LEVEL] != NULL && !sf_is_driven(island)};
}
