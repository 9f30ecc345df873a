/* One contact between two rigid bodies, in the form that the solver iterates on.
 *
 * All the points of a contact share a normal, so the relative motion has two halves of three numbers each.
 * The *press* is the speed along the normal at the contact's origin, and how that changes along each tangent.
 * The *slide* is the speed along each tangent, and the spin about the normal. Impulses have the same halves.
 * Friction acts once for the whole contact, at its centre of pressure. */
#ifndef SF_DYNAMICS_CONSTRAINT_H
#define SF_DYNAMICS_CONSTRAINT_H

#include "dynamics/rigid.h"

/* When contacts cannot all be kept, those of a later rank win. */
typedef enum sf_rank {
  SF_RANK_BODY,  /* with another body that has mass, or a push */
  SF_RANK_MOVER, /* with something that moves and cannot be stopped */
  SF_RANK_LEVEL, /* with something that stands still */
  SF_RANK_COUNT
} sf_rank;

typedef struct sf_constraint_point {
  double x, y;               /* along the tangents, from the origin */
  vec3 response;             /* the press that a unit impulse here gives */
  double mass, inverse_mass; /* the mass is the impulse that changes its speed by one */
  double target;             /* the least speed at which it is to separate */
  double impulse;            /* so far in this substep */
  double last, trend;        /* of the impulse, from one iteration to the next */
  double gap;
  double start_speed, bounce_speed; /* at which it separates before the substep, and after a bounce */
  vec3 offset;                      /* from the centre of mass of `body` */
} sf_constraint_point;

typedef struct sf_constraint {
  sf_rigid *body, *other;
  struct sf_constraint *next; /* in its island */
  sf_constraint_point *points;
  int point_count, first_point;
  vec3 normal, tangents[2];
  vec3 body_arm, other_arm; /* from each centre of mass to the origin */
  double friction, max_impulse;
  /* The slide that unit impulses of press, and of slide, give. */
  vec3 slide_by_press[3], slide_by_slide[3];
  vec3 grip;                  /* the friction impulse so far, as a slide */
  vec3 last_grip, grip_trend; /* from one iteration to the next */

  sf_rank rank;
  bool is_push;
  double restitution, slop;
  uint64_t other_id;
  struct sf_constraint *next_of_body, *next_support, *next_load;
} sf_constraint;

/* A group of bodies that touch each other. */
typedef struct sf_island {
  sf_rigid *first_body;
  /* One list, in the order of the ranks. Each entry is its first constraint of that rank or a later one. */
  sf_constraint *first[SF_RANK_COUNT];
  int constraint_count;
} sf_island;

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name that is being declared */
#define SF_FOR_EACH_BODY(rigid, island) \
  for (sf_rigid *rigid = (island)->first_body; (rigid) != NULL; (rigid) = (rigid)->work.next)
#define SF_FOR_EACH_CONSTRAINT(c, first) for (sf_constraint *c = (first); (c) != NULL; (c) = (c)->next)
#define SF_FOR_EACH_POINT(point, c) \
  for (sf_constraint_point *point = (c)->points; (point) < (c)->points + (c)->point_count; (point)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Works out the responses, once the bodies, axes, arms and points are filled in. */
void sf_constraint_prepare(sf_constraint *c);
/* Gives the bodies the impulses that the constraint starts with. */
void sf_constraint_warm_start(const sf_constraint *c);
/* Gives them what the impulses have gained over their `last` values. */
void sf_constraint_apply_change(const sf_constraint *c);
/* How fast that same change would raise the energy that the solver minimises, at the present velocities. */
double sf_constraint_slope(const sf_constraint *c);
/* One Gauss-Seidel step. Returns how much it changed, as twice a kinetic energy. */
double sf_constraint_solve(sf_constraint *c, bool has_friction);
/* The press of the bodies' present velocities. */
vec3 sf_constraint_press(const sf_constraint *c);

static inline bool sf_has_movers(const sf_island *island) {
  return island->first[SF_RANK_MOVER] != island->first[SF_RANK_LEVEL];
}

/* Whether a mover or a conveyor touches it. */
static inline bool sf_is_driven(const sf_island *island) {
  SF_FOR_EACH_CONSTRAINT(c, island->first[SF_RANK_MOVER]) {
    if (!vec_is_zero(c->other->velocity.linear) || !vec_is_zero(c->other->velocity.angular)) {
      return true;
    }
  }
  return false;
}

static inline bool sf_carries_load(const sf_constraint *c) {
  SF_FOR_EACH_POINT(point, c) {
    if (point->impulse > 0) {
      return !c->is_push;
    }
  }
  return false;
}

static inline bool sf_presses_on_level(const sf_island *island) {
  SF_FOR_EACH_CONSTRAINT(c, island->first[SF_RANK_LEVEL]) {
    if (sf_carries_load(c)) {
      return true;
    }
  }
  return false;
}

/* How fast a point separates. */
static inline double sf_speed_at(const sf_constraint_point *point, vec3 press) {
  return press.x + press.y * point->x + press.z * point->y;
}

#endif
