/* The solver is sequential impulses (projected Gauss-Seidel), in three passes. The first finds the
 * velocities. The second finds the paths, which also leave overlaps. The third adds the bounces. */
#include "dynamics/island.h"

#include "dynamics/sleep.h"
#include "dynamics/stack.h"
#include "dynamics/warm_start.h"

/* The iterations stop when they change the lightest body's speed by less than this fraction of the speed at
 * which it may sleep. */
#define SOLVED_FRACTION 2e-5
/* A substep takes this fraction of an overlap away. */
#define PUSH_OUT_FRACTION 0.2
/* A hit does not bounce if gravity would give its speed in this many seconds. */
#define BOUNCE_SECONDS 0.035
/* A mover gives at most this many times the impulse that could bring the whole island to its speed. Without a
 * limit, a press against a floor has no solution. */
#define MOVER_STRENGTH 4.0

/* A small island may iterate until it is solved, which is what keeps a tall stack standing. A large one gets
 * only the least number. The budget is iterations times constraints. A light body between a heavy one and a
 * wall passes on only its own momentum in each iteration, so unequal masses get a larger budget. */
#define ITERATION_BUDGET 1200.0
#define MAX_BUDGET_FACTOR 16.0
enum { MIN_ITERATIONS = 8, MAX_ITERATIONS = 2000, PUSH_OUT_DIVISOR = 3, FINAL_ITERATIONS = 30 };
/* The first iterations mostly find which points touch, and show no trend to follow. */
enum { PLAIN_ITERATIONS = 3 };
/* Solving an island as a stack is dear, and does little for a large one that tumbles. So a large one must be
 * calm: its bodies move, on average, at less than this many times the speed at which they may sleep. */
#define CALM_SLEEP_SPEEDS 3.0
enum { SMALL_ISLAND_CONSTRAINTS = 64 };
/* A stack needs it only if it is this tall, or if its masses differ by more than this ratio. */
enum { TALL_STOREYS = 6 };
#define UNEVEN_MASS_RATIO 4.0
#define SUNK_SLOPS 200.0
/* A large island is never quite solved, which makes its contacts act as springs. So that it does not sway for
 * ever, its slow bodies lose speed at this rate per second once it is calm. */
#define CALM_DAMPING 4.0
#define DAMPED_SLEEP_SPEEDS 20.0

typedef struct problem {
  const sf_island *island;
  double dt;
  int iterations;
  bool may_be_stack, is_uneven;
  double tolerance; /* twice a kinetic energy */
  double damping;
} problem;

/* ---- Iterating ---- */

static double solve_each(sf_constraint *first, bool has_friction) {
  double change = 0;
  SF_FOR_EACH_CONSTRAINT(c, first) {
    change += sf_constraint_solve(c, has_friction);
  }
  return change;
}

static void follow_trend(vec3 *value, vec3 *last, vec3 *trend, double factor) {
  *value = vec_add_scaled(*value, *trend, factor);
  *trend = vec_sub(*value, *last);
  *last = *value;
}

/* Takes every impulse further the way that it went in the last iteration, and the velocities with them. */
static void follow_trends(const sf_island *island, double factor) {
  SF_FOR_EACH_BODY(rigid, island) {
    follow_trend(&rigid->velocity.linear, &rigid->work.last.linear, &rigid->work.trend.linear, factor);
    follow_trend(&rigid->velocity.angular, &rigid->work.last.angular, &rigid->work.trend.angular, factor);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    follow_trend(&c->grip, &c->last_grip, &c->grip_trend, factor);
    SF_FOR_EACH_POINT(point, c) {
      point->impulse += factor * point->trend;
      point->trend = point->impulse - point->last;
      point->last = point->impulse;
    }
  }
}

/* Gauss-Seidel alone needs thousands of iterations for a tall stack. Following the trend makes it the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben. */
static double iterate(const problem *p, int iterations, bool has_friction) {
  double last_change = 0;
  for (int i = 1;; i++) {
    double change = solve_each(p->island->first[0], has_friction);
    if (!(change > p->tolerance) || i >= iterations) {
      return change;
    }
    if (i >= PLAIN_ITERATIONS) {
      bool has_trend = i >= PLAIN_ITERATIONS + 2 && change < last_change;
      follow_trends(p->island, has_trend ? change / last_change : 0);
    }
    last_change = change;
  }
}

/* Whatever error the iterations leave, it must be between bodies, and not take one into the level. */
static void give_last_word(const problem *p, sf_rank rank, bool has_friction) {
  for (int i = 0; i < FINAL_ITERATIONS && solve_each(p->island->first[rank], has_friction) > p->tolerance;) {
    i++;
  }
}

static bool has_movers(const sf_island *island) {
  return island->first[SF_RANK_MOVER] != island->first[SF_RANK_LEVEL];
}

static double slope_of(const sf_island *island) {
  double slope = 0;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    slope += sf_constraint_slope(c);
  }
  return slope;
}

/* Of the way from the `last` impulses to the present ones, this keeps the part that does good. The energy is a
 * parabola along that way, so its slopes at the two ends tell where it is least. */
static void keep_best_part(const sf_island *island) {
  double end_slope = slope_of(island);
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->work.trend = rigid->velocity;
    rigid->velocity = rigid->work.last;
  }
  double start_slope = slope_of(island);
  double fraction = !(start_slope < 0) ? 0 : end_slope > 0 ? start_slope / (start_slope - end_slope) : 1;
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->velocity.linear = vec_lerp(rigid->velocity.linear, rigid->work.trend.linear, fraction);
    rigid->velocity.angular = vec_lerp(rigid->velocity.angular, rigid->work.trend.angular, fraction);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    c->grip = vec_lerp(c->last_grip, c->grip, fraction);
    SF_FOR_EACH_POINT(point, c) {
      point->impulse = point->last + fraction * (point->impulse - point->last);
    }
  }
}

static void iterate_with_shortcut(const problem *p, int iterations, bool has_friction) {
  if (p->may_be_stack) {
    if (!(iterate(p, PLAIN_ITERATIONS, has_friction) > p->tolerance)) {
      return;
    }
    iterations -= PLAIN_ITERATIONS;
    follow_trends(p->island, 0);
    if (sf_solve_as_stack(p->island, p->is_uneven ? 2 : TALL_STOREYS, has_friction, p->tolerance)) {
      keep_best_part(p->island);
    }
  }
  iterate(p, iterations, has_friction);
}

static void solve(const problem *p) {
  iterate_with_shortcut(p, p->iterations, true);
  if (has_movers(p->island)) {
    give_last_word(p, SF_RANK_MOVER, true);
  }
  give_last_word(p, SF_RANK_LEVEL, true);
}

/* ---- Pass 1: velocities ---- */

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

static problem plan(const sf_island *island, double dt) {
  double lightest = HUGE_VAL, heaviest = 0, tolerance = HUGE_VAL, unrest = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    double speed = SOLVED_FRACTION * rigid->sleep_speed;
    lightest = sf_min(lightest, rigid->mass);
    heaviest = sf_max(heaviest, rigid->mass);
    unrest += rigid->id != 0 ? vec_length(rigid->velocity.linear) - CALM_SLEEP_SPEEDS * rigid->sleep_speed : 0;
    tolerance = rigid->id != 0 ? sf_min(tolerance, rigid->mass * speed * speed) : tolerance;
  }
  double budget = ITERATION_BUDGET * sf_min(heaviest / lightest, MAX_BUDGET_FACTOR);
  double iterations = sf_clamp(budget / (island->constraint_count + 1), MIN_ITERATIONS, MAX_ITERATIONS);
  bool is_uneven = heaviest > UNEVEN_MASS_RATIO * lightest;
  bool is_small = island->constraint_count <= SMALL_ISLAND_CONSTRAINTS, is_calm = unrest < 0;
  bool may_be_stack = is_small || is_calm || (is_uneven && has_sunk(island));
  double damping = is_calm && !is_small ? CALM_DAMPING : 0;
  return (problem){island, dt, (int)iterations, may_be_stack, is_uneven, tolerance, damping};
}

static void limit_movers(const sf_island *island, double dt) {
  double mass = 0, impulse = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    mass += rigid->mass;
    impulse += rigid->mass * (vec_length(rigid->velocity.linear) + vec_length(rigid->gravity) * dt);
  }
  for (sf_constraint *c = island->first[0]; c != island->first[SF_RANK_MOVER]; c = c->next) {
    impulse += c->is_push ? c->max_impulse : 0;
  }
  for (sf_constraint *c = island->first[SF_RANK_MOVER]; c != island->first[SF_RANK_LEVEL]; c = c->next) {
    const sf_velocity *mover = &c->other->velocity;
    double speed = vec_length(vec_add(mover->linear, vec_cross(mover->angular, c->other_arm)));
    SF_FOR_EACH_POINT(point, c) {
      speed = sf_max(speed, -point->start_speed);
    }
    c->max_impulse = MOVER_STRENGTH * (impulse + mass * speed);
  }
}

static bool presses_on_level(const sf_island *island) {
  SF_FOR_EACH_CONSTRAINT(c, island->first[SF_RANK_LEVEL]) {
    if (sf_carries_load(c)) {
      return true;
    }
  }
  return false;
}

static void find_squeezed_bodies(const sf_island *island, double dt) {
  for (sf_constraint *c = island->first[SF_RANK_MOVER]; c != island->first[SF_RANK_LEVEL]; c = c->next) {
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      c->body->is_squeezed |= (point->target - sf_speed_at(point, press)) * dt > c->slop;
    }
  }
}

static void add_received_impulses(const sf_island *island) {
  for (sf_constraint *c = island->first[0]; c != island->first[SF_RANK_MOVER]; c = c->next) {
    double sum = 0;
    SF_FOR_EACH_POINT(point, c) {
      sum += c->is_push ? 0 : point->impulse;
    }
    c->body->received_impulse = vec_add_scaled(c->body->received_impulse, c->normal, sum);
    c->other->received_impulse = vec_add_scaled(c->other->received_impulse, c->normal, -sum);
  }
}

static void damp_if_slow(sf_rigid *rigid, double fraction) {
  if (fraction > 0 && vec_length(rigid->velocity.linear) < DAMPED_SLEEP_SPEEDS * rigid->sleep_speed) {
    rigid->velocity.linear = vec_scale(rigid->velocity.linear, 1 - fraction);
    rigid->velocity.angular = vec_scale(rigid->velocity.angular, 1 - fraction);
  }
}

static void solve_velocities(const problem *p) {
  const sf_island *island = p->island;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_prepare(c);
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      point->start_speed = sf_speed_at(point, press);
      point->target = c->is_push ? point->target : -sf_max(point->gap, 0) / p->dt;
    }
  }
  if (has_movers(island)) {
    limit_movers(island, p->dt);
  }
  SF_FOR_EACH_BODY(rigid, island) {
    damp_if_slow(rigid, p->damping * p->dt);
    rigid->velocity.linear = vec_add_scaled(rigid->velocity.linear, rigid->gravity, p->dt);
    sf_recall_impulses(rigid, p->dt);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_warm_start(c);
  }
  solve(p);
  if (has_movers(island) && presses_on_level(island)) {
    find_squeezed_bodies(island, p->dt);
  }
  add_received_impulses(island);
}

/* ---- Pass 2: paths ---- */

static void clear_impulses(sf_constraint *first) {
  SF_FOR_EACH_CONSTRAINT(c, first) {
    c->grip = VEC_ZERO;
    c->max_impulse = c->is_push ? 0 : c->max_impulse;
    SF_FOR_EACH_POINT(point, c) {
      point->impulse = 0;
    }
  }
}

/* Returns whether the velocities fall short of the new targets. */
static bool aim_out_of_overlaps(const problem *p) {
  bool falls_short = false;
  SF_FOR_EACH_CONSTRAINT(c, p->island->first[0]) {
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      double room = point->gap + c->slop, speed = sf_speed_at(point, press);
      point->target = -(room > 0 ? sf_max(point->gap, 0) : PUSH_OUT_FRACTION * room) / p->dt;
      falls_short |= !c->is_push && (point->target - speed) * p->dt > PUSH_OUT_FRACTION * c->slop;
    }
  }
  return falls_short;
}

/* A body that is too large for its place cannot leave all its overlaps. It can always keep from going deeper.
 */
static void keep_from_going_deeper(const problem *p, sf_rank rank) {
  clear_impulses(p->island->first[rank]);
  SF_FOR_EACH_CONSTRAINT(c, p->island->first[rank]) {
    SF_FOR_EACH_POINT(point, c) {
      point->target = sf_min(point->target, 0);
    }
  }
  give_last_word(p, rank, false);
}

static void solve_paths(const problem *p) {
  SF_FOR_EACH_BODY(rigid, p->island) {
    rigid->work.solved = rigid->velocity;
  }
  if (aim_out_of_overlaps(p)) {
    clear_impulses(p->island->first[0]);
    problem pushing = *p;
    pushing.may_be_stack &= p->is_uneven;
    iterate_with_shortcut(&pushing, p->iterations / PUSH_OUT_DIVISOR, false);
    if (has_movers(p->island)) {
      keep_from_going_deeper(p, SF_RANK_MOVER);
    }
    keep_from_going_deeper(p, SF_RANK_LEVEL);
  }
  SF_FOR_EACH_BODY(rigid, p->island) {
    rigid->path = rigid->velocity;
    rigid->velocity = rigid->work.solved;
  }
}

/* ---- Pass 3: bounces ---- */

/* The speed at which a point leaves, or 0 if it does not bounce. A substep moves a body at its end speed, so
 * a stored speed lags the true one by half a substep of gravity. */
static double bounce_speed(const sf_constraint *c, const sf_constraint_point *point, double dt) {
  double pull = -vec_dot(vec_sub(c->body->gravity, c->other->gravity), c->normal), lag = pull * dt / 2;
  if (!(point->impulse > 0) || -point->start_speed <= BOUNCE_SECONDS * vec_length(c->body->gravity)) {
    return 0;
  }
  double speed = lag - point->start_speed;
  double at_surface = sqrt(sf_max(speed * speed + 2 * pull * sf_max(point->gap, 0), 0));
  return sf_max(c->restitution * at_surface + lag, 0);
}

/* Returns whether any point bounces. */
static bool note_bounces(const problem *p) {
  bool bounces = false;
  SF_FOR_EACH_CONSTRAINT(c, p->island->first[0]) {
    for (int i = 0; c->restitution > 0 && i < c->point_count; i++) {
      c->points[i].bounce_speed = bounce_speed(c, &c->points[i], p->dt);
      bounces |= c->points[i].bounce_speed > 0;
    }
  }
  return bounces;
}

/* The paths end at the surfaces, and the bodies leave them in the next substep. */
static void solve_bounces(const problem *p) {
  clear_impulses(p->island->first[0]);
  SF_FOR_EACH_CONSTRAINT(c, p->island->first[0]) {
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      double speed = sf_speed_at(point, press), gap_left = sf_max(point->gap + speed * p->dt, 0);
      bool is_clear = gap_left > c->slop;
      point->target = point->bounce_speed > 0 ? point->bounce_speed : is_clear ? -HUGE_VAL : sf_min(speed, 0);
    }
  }
  solve(p);
  add_received_impulses(p->island);
}

bool sf_solve_island(const sf_island *island, double dt) {
  problem p = plan(island, dt);
  solve_velocities(&p);
  bool has_memory = true, bounces = note_bounces(&p);
  SF_FOR_EACH_BODY(rigid, island) {
    has_memory &= rigid->id == 0 || sf_remember_impulses(rigid, dt);
  }
  solve_paths(&p);
  if (bounces) {
    solve_bounces(&p);
  }
  sf_sleep_if_at_rest(island, dt);
  return has_memory;
}
