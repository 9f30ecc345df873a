/* The solver is sequential impulses (projected Gauss-Seidel), in three passes. The first finds the
 * velocities. The second finds the paths, which also leave overlaps. The third adds the bounces. */
#include "dynamics/island.h"

#include "dynamics/bounce.h"
#include "dynamics/energy.h"
#include "dynamics/iterate.h"
#include "dynamics/sleep.h"
#include "dynamics/warm_start.h"

/* A substep takes this fraction of an overlap away. */
#define PUSH_OUT_FRACTION 0.2
/* A mover gives at most this many times the impulse that could bring the whole island to its speed. Without a
 * limit, a press against a floor has no solution. */
#define MOVER_STRENGTH 4.0
/* A large island is never quite solved, which makes its contacts act as springs. So that it does not sway for
 * ever, its slow bodies lose speed at this rate per second once it is calm. */
#define CALM_DAMPING 4.0
#define DAMPED_SLEEP_SPEEDS 20.0
/* The paths get this many times fewer iterations than the velocities. */
enum { PUSH_OUT_DIVISOR = 3 };

static void solve(const sf_plan *p) {
  sf_iterate(p, true);
  if (sf_has_movers(p->island)) {
    sf_give_last_word(p, SF_RANK_MOVER, true);
  }
  sf_give_last_word(p, SF_RANK_LEVEL, true);
}

/* ---- Pass 1: velocities ---- */

static void limit_movers(const sf_island *island, double dt) {
  double mass = 0, impulse = 0;
  SF_FOR_EACH_BODY(rigid, island) {
    mass += rigid->mass;
    impulse += rigid->mass * (vec_length(rigid->velocity.linear) + vec_length(rigid->gravity) * dt);
  }
  for (sf_constraint *c = island->first[0]; c != island->first[SF_RANK_MOVER]; c = c->next) {
    impulse += c->is_push ? c->max_impulse : 0;
  }
  for (sf_constraint *c = island->first[SF_RANK_MOVER]; c != NULL && c->rank == SF_RANK_MOVER; c = c->next) {
    const sf_velocity *mover = &c->other->velocity;
    double speed = vec_length(vec_add(mover->linear, vec_cross(mover->angular, c->other_arm)));
    SF_FOR_EACH_POINT(point, c) {
      speed = sf_max(speed, -point->start_speed);
    }
    c->max_impulse = MOVER_STRENGTH * (impulse + mass * speed);
  }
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
    sf_rigid_scale_velocity(rigid, 1 - fraction);
  }
}

static void solve_velocities(const sf_plan *p) {
  const sf_island *island = p->island;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_prepare(c);
    vec3 press = sf_constraint_press(c);
    SF_FOR_EACH_POINT(point, c) {
      point->start_speed = sf_speed_at(point, press);
      point->target = c->is_push ? point->target : -sf_max(point->gap, 0) / p->dt;
    }
  }
  if (sf_has_movers(island)) {
    limit_movers(island, p->dt);
  }
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->work.start = rigid->velocity;
    damp_if_slow(rigid, p->is_settling ? CALM_DAMPING * p->dt : 0);
    rigid->velocity.linear = vec_add_scaled(rigid->velocity.linear, rigid->gravity, p->dt);
    sf_recall_impulses(rigid, p->dt);
  }
  double most_energy = sf_most_energy(island);
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_warm_start(c);
  }
  solve(p);
  sf_limit_energy(island, most_energy);
  if (sf_has_movers(island) && sf_presses_on_level(island)) {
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
static bool aim_out_of_overlaps(const sf_plan *p) {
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
static void keep_from_going_deeper(const sf_plan *p, sf_rank rank) {
  clear_impulses(p->island->first[rank]);
  SF_FOR_EACH_CONSTRAINT(c, p->island->first[rank]) {
    SF_FOR_EACH_POINT(point, c) {
      point->target = sf_min(point->target, 0);
    }
  }
  sf_give_last_word(p, rank, false);
}

static void solve_paths(const sf_plan *p) {
  SF_FOR_EACH_BODY(rigid, p->island) {
    rigid->work.solved = rigid->velocity;
  }
  if (aim_out_of_overlaps(p)) {
    clear_impulses(p->island->first[0]);
    sf_plan pushing = *p;
    pushing.may_be_stack &= p->is_uneven;
    pushing.iterations /= PUSH_OUT_DIVISOR;
    sf_iterate(&pushing, false);
    if (sf_has_movers(p->island)) {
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

/* The paths end at the surfaces, and the bodies leave them in the next substep. */
static void solve_bounces(const sf_plan *p) {
  clear_impulses(p->island->first[0]);
  sf_aim_at_bounces(p->island, p->dt);
  solve(p);
  sf_limit_bounces(p->island, p->dt);
  SF_FOR_EACH_BODY(rigid, p->island) {
    rigid->bounce = vec_sub(rigid->velocity.linear, rigid->work.solved.linear);
  }
  add_received_impulses(p->island);
}

bool sf_solve_island(const sf_island *island, double dt) {
  sf_plan p = sf_plan_for(island, dt);
  solve_velocities(&p);
  bool has_memory = true, may_rest = sf_may_rest(island), bounces = sf_note_bounces(island, dt);
  SF_FOR_EACH_BODY(rigid, island) {
    has_memory &= rigid->id == 0 || sf_remember_impulses(rigid, dt);
  }
  solve_paths(&p);
  if (bounces) {
    solve_bounces(&p);
  }
  sf_sleep_if_at_rest(island, may_rest, dt);
  return has_memory;
}
