#include "dynamics/iterate.h"

#include "dynamics/stack.h"

/* The first iterations mostly find which points touch, and show no trend to follow. */
enum { PLAIN_ITERATIONS = 3 };
enum { FINAL_ITERATIONS = 30 };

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

/* Gauss-Seidel alone is slow where a light body lies between heavy ones. Following the trend makes it the
 * nonsmooth nonlinear conjugate gradient method. Returns the change of the last iteration. */
static double iterate(const sf_plan *p, int iterations, bool has_friction) {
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

void sf_give_last_word(const sf_plan *p, sf_rank rank, bool has_friction) {
  double change = HUGE_VAL;
  for (int i = 0; i < FINAL_ITERATIONS && change > p->tolerance; i++) {
    change = solve_each(p->island->first[rank], has_friction);
  }
}

static double slope_of(const sf_island *island) {
  double slope = 0;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    slope += sf_constraint_slope(c);
  }
  return slope;
}

/* Of the way from the `last` impulses to the present ones, this keeps the part that does good. The energy is
 * a parabola along that way, so its slopes at the two ends tell where it is least. */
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

void sf_iterate(const sf_plan *p, bool has_friction) {
  int iterations = p->iterations;
  if (p->may_be_stack) {
    if (!(iterate(p, PLAIN_ITERATIONS, has_friction) > p->tolerance)) {
      return;
    }
    iterations -= PLAIN_ITERATIONS;
    follow_trends(p->island, 0);
    if (sf_solve_as_stack(p, has_friction)) {
      keep_best_part(p->island);
    }
  }
  iterate(p, iterations, has_friction);
}
