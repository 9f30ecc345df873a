#include "dynamics/stack.h"

#include <string.h>

/* A body stands on a contact whose normal is this close to straight up (the cosine). */
#define SUPPORT_COSINE 0.5
enum { MOST_STOREYS = 128 };

typedef struct storey {
  sf_rigid *bodies;
  sf_constraint *supports; /* with its own bodies and with lower ones */
  sf_constraint *loads;    /* with higher ones */
} storey;

/* For each storey. */
typedef struct effort {
  int iterations;
  double tolerance;
  bool has_friction;
} effort;

/* What cannot be moved is storey 0. */
static int storey_of(const sf_rigid *rigid) {
  return rigid->mass > 0 ? rigid->work.storey : 0;
}

/* ---- Finding the storeys ---- */

/* Returns the new storey of the upper body, or 0 if it was high enough. */
static int raise_upper_body(const sf_constraint *c) {
  vec3 gravity = c->body->id != 0 ? c->body->gravity : c->other->gravity;
  double pull = -vec_dot(gravity, c->normal);
  if (pull * pull <= SUPPORT_COSINE * SUPPORT_COSINE * vec_length_squared(gravity)) {
    return 0;
  }
  sf_rigid *upper = pull > 0 ? c->body : c->other, *lower = pull > 0 ? c->other : c->body;
  if (upper->mass == 0 || storey_of(upper) > storey_of(lower) || !sf_carries_load(c)) {
    return 0;
  }
  upper->work.storey = storey_of(lower) + 1;
  return upper->work.storey;
}

/* Returns the number of the highest. Bodies that lie on each other in a circle make it too large. */
static int number_storeys(const sf_island *island) {
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->work.storey = 1;
  }
  int top = 1;
  for (bool has_changed = true; has_changed && top <= MOST_STOREYS;) {
    has_changed = false;
    SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
      int raised = raise_upper_body(c);
      has_changed |= raised > 0;
      top = raised > top ? raised : top;
    }
  }
  return top;
}

static void fill_storeys(const sf_island *island, storey *storeys) {
  SF_FOR_EACH_BODY(rigid, island) {
    rigid->work.next_in_storey = storeys[rigid->work.storey].bodies;
    storeys[rigid->work.storey].bodies = rigid;
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    int a = storey_of(c->body), b = storey_of(c->other);
    storey *upper = &storeys[a > b ? a : b], *lower = &storeys[a > b ? b : a];
    c->next_support = upper->supports;
    upper->supports = c;
    if (a != b) {
      c->next_load = lower->loads;
      lower->loads = c;
    }
  }
}

/* ---- Solving them ---- */

static void set_movable(sf_rigid *rigid, bool is_movable) {
  rigid->inverse_mass = is_movable ? 1 / rigid->mass : 0;
  for (int i = 0; i < 3; i++) {
    rigid->inverse_inertia[i] = is_movable ? rigid->work.inverse_inertia[i] : VEC_ZERO;
  }
}

static void set_storey_movable(const storey *s, bool is_movable) {
  for (sf_rigid *rigid = s->bodies; rigid != NULL; rigid = rigid->work.next_in_storey) {
    set_movable(rigid, is_movable);
  }
}

static void solve_supports(const storey *s, const effort *e) {
  double change = HUGE_VAL;
  for (int i = 0; i < e->iterations && change > e->tolerance; i++) {
    change = 0;
    for (sf_constraint *c = s->supports; c != NULL; c = c->next_support) {
      change += sf_constraint_solve(c, e->has_friction);
    }
  }
}

static void solve_going_up(const storey *s, const effort *e) {
  set_storey_movable(s, true);
  for (sf_constraint *c = s->supports; c != NULL; c = c->next_support) {
    sf_constraint_prepare(c);
  }
  solve_supports(s, e);
  set_storey_movable(s, false);
}

static void solve_going_down(const storey *s, const effort *e) {
  set_storey_movable(s, true);
  for (const sf_constraint *c = s->loads; c != NULL; c = c->next_load) {
    sf_constraint_apply_change(c);
  }
  solve_supports(s, e);
  set_storey_movable(s, false);
}

bool sf_solve_as_stack(const sf_plan *p, bool has_friction) {
  const sf_island *island = p->island;
  int top = number_storeys(island);
  if (top < p->least_storeys || top > MOST_STOREYS) {
    return false;
  }
  effort e = {p->storey_iterations, p->tolerance / top, has_friction};
  storey storeys[MOST_STOREYS + 1];
  memset(storeys, 0, (size_t)(top + 1) * sizeof(storey));
  fill_storeys(island, storeys);
  SF_FOR_EACH_BODY(rigid, island) {
    memcpy(rigid->work.inverse_inertia, rigid->inverse_inertia, sizeof rigid->inverse_inertia);
    set_movable(rigid, false);
  }
  for (int i = 1; i <= top; i++) {
    solve_going_up(&storeys[i], &e);
  }
  for (int i = top - 1; i > 0; i--) {
    solve_going_down(&storeys[i], &e);
  }
  SF_FOR_EACH_BODY(rigid, island) {
    set_movable(rigid, true);
  }
  SF_FOR_EACH_CONSTRAINT(c, island->first[0]) {
    sf_constraint_prepare(c);
  }
  return true;
}
