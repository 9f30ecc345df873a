/* The solver is sequential impulses (projected Gauss-Seidel), in three passes. The first finds the
 * velocities. The second finds the paths, which also leave overlaps. The third adds the bounces. */
#include "dynamics/island.h"

#include "dynamics/stack.h"
#include "dynamics/warm_start.h"

#define SLEEP_SECONDS 1.0
#define SLEEP_ANGULAR_SPEED 0.05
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
enum { MAX_STACK_CONSTRAINTS = 100 };

typedef struct problem {
  const sf_island *island;
  double dt;
  int iterations;
  double tolerance; /* twice a kinetic energy */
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

static void go_back_to_last(const sf_island *island) {
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->velocity = rigid->work.last;
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    c->grip = c->last_grip;
    SF_FOR_EACH_POINT(point, c) {
      point->impulse = point->last;
    }
  }
}

/* `change` is that of the last iteration. The result is kept if it leaves less than that to do. */
static double try_as_stack(const problem *p, double change) {
  follow_trends(p->island, 0);
  if (!sf_solve_as_stack(p->island, p->tolerance)) {
    return change;
  }
  double change_after = solve_each(p->island->first[0], true);
  if (change_after < change) {
    return change_after;
  }
  go_back_to_last(p->island);
  return change;
}

static void solve(const problem *p) {
  if (p->island->constraint_count > MAX_STACK_CONSTRAINTS) {
    iterate(p, p->iterations, true);
  } else {
    double change = iterate(p, MIN_ITERATIONS, true);
    if (change > p->tolerance && try_as_stack(p, change) > p->tolerance) {
      iterate(p, p->iterations - MIN_ITERATIONS, true);
    }
  }
  if (has_movers(p->island)) {
    give_last_word(p, SF_RANK_MOVER, true);
  }
  give_last_word(p, SF_RANK_LEVEL, true);
}

/* ---- Pass 1: velocities ---- */

static problem plan(const sf_island *island, double dt) {
  double lightest = HUGE_VAL, heaviest = 0, tolerance = HUGE_VAL;
  SF_FOR_EACH_BODY(rigid, island) {
    double speed = SOLVED_FRACTION * rigid->sleep_speed;
    lightest = sf_min(lightest, rigid->mass);
    heaviest = sf_max(heaviest, rigid->mass);
    tolerance = rigid->id != 0 ? sf_min(tolerance, rigid->mass * speed * speed) : tolerance;
  }
  double budget = ITERATION_BUDGET * sf_min(heaviest / lightest, MAX_BUDGET_FACTOR);
  double iterations = sf_clamp(budget / (island->constraint_count + 1), MIN_ITERATIONS, MAX_ITERATIONS);
  return (problem){island, dt, (int)iterations, tolerance};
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
    iterate(p, p->iterations / PUSH_OUT_DIVISOR, false);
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

/* ---- Sleep ---- */

static bool is_slow(const sf_rigid *rigid, const sf_velocity *velocity) {
  return vec_length_squared(velocity->linear) < rigid->sleep_speed * rigid->sleep_speed &&
         vec_length_squared(velocity->angular) < SLEEP_ANGULAR_SPEED * SLEEP_ANGULAR_SPEED;
}

/* Whether a mover or a conveyor touches it. */
static bool is_driven(const sf_island *island) {
  SF_FOR_EACH_CONSTRAINT(c, island->first[SF_RANK_MOVER]) {
    if (!vec_is_zero(c->other->velocity.linear) || !vec_is_zero(c->other->velocity.angular)) {
      return true;
    }
  }
  return false;
}

static void sleep_if_at_rest(const sf_island *island, double dt) {
  bool is_at_rest = true, may_rest = !is_driven(island);
  SF_FOR_EACH_BODY(rigid, island) {
    bool rests = may_rest && is_slow(rigid, &rigid->velocity) && is_slow(rigid, &rigid->path);
    rigid->memory.rest_time = rests ? rigid->memory.rest_time + dt : 0;
    is_at_rest &= rigid->id == 0 || rigid->memory.rest_time > SLEEP_SECONDS;
  }
  SF_FOR_EACH_BODY(rigid, island) {
    if (is_at_rest && rigid->id != 0) {
      rigid->memory.is_awake = false;
      rigid->velocity = rigid->path = (sf_velocity){VEC_ZERO, VEC_ZERO};
    }
  }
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
  sleep_if_at_rest(island, dt);
  return has_memory;
}
