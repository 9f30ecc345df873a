#include "dynamics/stack.h"

#include <limits.h>
#include <string.h>

enum { UNSUPPORTED = INT_MAX - 1, LEAST_STOREYS = 2, STOREY_ITERATIONS = 40 };

/* What cannot be moved is storey 0. */
static int storey_of(const sf_rigid *rigid) {
  return rigid->mass > 0 ? rigid->work.storey : 0;
}

static bool put_on(sf_rigid *rigid, const sf_rigid *support, int storey) {
  bool is_next = storey_of(support) == storey - 1 && storey_of(rigid) == UNSUPPORTED;
  if (is_next) {
    rigid->work.storey = storey;
  }
  return is_next;
}

/* Returns the number of the highest storey. */
static int number_storeys(const sf_island *island) {
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->work.storey = UNSUPPORTED;
  }
  for (int storey = 1;; storey++) {
    bool has_bodies = false;
    SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
      has_bodies |= sf_carries_load(c) && (put_on(c->body, c->other, storey) || put_on(c->other, c->body, storey));
    }
    if (!has_bodies) {
      return storey - 1;
    }
  }
}

/* Lists the constraints between a storey and the one below it. */
static sf_constraint *list_supports(const sf_island *island, int storey) {
  sf_constraint *first = NULL;
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    int a = storey_of(c->body), b = storey_of(c->other);
    if (!c->is_push && ((a == storey && b == storey - 1) || (b == storey && a == storey - 1))) {
      c->next_support = first;
      first = c;
    }
  }
  return first;
}

static void set_movable(sf_rigid *rigid, bool is_movable) {
  rigid->inverse_mass = is_movable ? 1 / rigid->mass : 0;
  for (int i = 0; i < 3; i++) {
    rigid->inverse_inertia[i] = is_movable ? rigid->work.inverse_inertia[i] : VEC_ZERO;
  }
}

static void free_only_storey(const sf_island *island, int storey) {
  SF_FOR_EACH_BODY(rigid, island) {
    set_movable(rigid, rigid->work.storey == storey);
  }
}

static void solve_storey(const sf_island *island, int storey, double tolerance) {
  sf_constraint *supports = list_supports(island, storey);
  for (sf_constraint *c = supports; c != NULL; c = c->next_support) {
    sf_constraint_prepare(c);
  }
  double change = HUGE_VAL;
  for (int i = 0; i < STOREY_ITERATIONS && change > tolerance; i++) {
    change = 0;
    for (sf_constraint *c = supports; c != NULL; c = c->next_support) {
      change += sf_constraint_solve(c, true);
    }
  }
}

bool sf_solve_as_stack(const sf_island *island, double tolerance) {
  int top = number_storeys(island);
  if (top < LEAST_STOREYS) {
    return false;
  }
  SF_FOR_EACH_BODY(rigid, island) {
    memcpy(rigid->work.inverse_inertia, rigid->inverse_inertia, sizeof rigid->inverse_inertia);
  }
  for (int storey = 1; storey <= top; storey++) {
    free_only_storey(island, storey);
    solve_storey(island, storey, tolerance / top);
  }
  for (int storey = top - 1; storey > 0; storey--) {
    free_only_storey(island, storey);
    for (const sf_constraint *c = list_supports(island, storey + 1); c != NULL; c = c->next_support) {
      sf_constraint_apply_change(c);
    }
    solve_storey(island, storey, tolerance / top);
  }
  SF_FOR_EACH_BODY(rigid, island) {
    set_movable(rigid, true);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_prepare(c);
  }
  return true;
}
