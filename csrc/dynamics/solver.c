#include "dynamics/solver.h"

#include "dynamics/island.h"

/* A body of this substep. Those of one island lead, through their parents, to the one that holds it. */
typedef struct member {
  sf_rigid *rigid;
  int parent;
  sf_island island;
  bool has_collider;
} member;

struct sf_solver {
  SF_ARRAY(member) members;
  SF_ARRAY(sf_constraint) constraints;
  SF_ARRAY(sf_constraint_point) points;
  SF_ARRAY(sf_rigid *) temporaries; /* kept for reuse */
  int temporaries_in_use;
  sf_rigid level; /* stands for everything that stands still */
};

sf_solver *sf_solver_create(void) {
  sf_solver *solver = malloc(sizeof *solver);
  if (solver != NULL) {
    *solver = (sf_solver){.level.work.index = SF_NOT_LISTED};
  }
  return solver;
}

void sf_solver_destroy(sf_solver *solver) {
  if (solver != NULL) {
    for (int i = 0; i < solver->temporaries.count; i++) {
      sf_rigid_destroy(solver->temporaries.items[i]);
    }
    free(solver->members.items);
    free(solver->constraints.items);
    free(solver->points.items);
    free((void *)solver->temporaries.items);
    free(solver);
  }
}

/* ---- Adding ---- */

bool sf_solver_add_body(sf_solver *solver, sf_rigid *rigid) {
  rigid->path = (sf_velocity){VEC_ZERO, VEC_ZERO};
  member *added = sf_array_push(&solver->members);
  if (added == NULL) {
    return false;
  }
  int index = solver->members.count - 1;
  *added = (member){rigid, index, .has_collider = false};
  rigid->work.index = index;
  rigid->work.first_constraint = NULL;
  rigid->work.last = rigid->work.trend = rigid->path;
  rigid->bounce = rigid->received_impulse = VEC_ZERO;
  rigid->is_squeezed = false;
  return true;
}

static sf_rigid *take_temporary(sf_solver *solver) {
  if (solver->temporaries_in_use == solver->temporaries.count) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    bool has_room = sf_array_reserve(&solver->temporaries, solver->temporaries.count + 1);
    sf_rigid *rigid = has_room ? malloc(sizeof *rigid) : NULL;
    if (rigid == NULL) {
      return NULL;
    }
    solver->temporaries.items[solver->temporaries.count++] = rigid;
  }
  return solver->temporaries.items[solver->temporaries_in_use++];
}

sf_rigid *sf_solver_add_temporary(sf_solver *solver, double mass, const sf_motion *motion) {
  sf_rigid *rigid = take_temporary(solver);
  if (rigid == NULL) {
    return NULL;
  }
  *rigid = (sf_rigid){.velocity = {motion->velocity, motion->angular_velocity},
                      .inverse_mass = mass > 0 ? 1 / mass : 0,
                      .pose = motion->pose,
                      .mass = mass,
                      .work.index = SF_NOT_LISTED};
  return mass == 0 || sf_solver_add_body(solver, rigid) ? rigid : NULL;
}

static sf_rank rank_of(const sf_rigid_contact *contact) {
  if (contact->other == NULL || contact->is_conveyor) {
    return SF_RANK_LEVEL;
  }
  return contact->other->inverse_mass > 0 ? SF_RANK_BODY : SF_RANK_MOVER;
}

static const sf_contact_point *deepest_point(const sf_rigid_contact *contact) {
  const sf_contact_point *deepest = contact->points;
  for (int i = 1; i < contact->point_count; i++) {
    deepest = contact->points[i].gap < deepest->gap ? &contact->points[i] : deepest;
  }
  return deepest;
}

/* Either of two colliders may find their contact. The newer one remembers it, so it is made the `body`. */
static void swap_bodies(sf_constraint *c) {
  sf_rigid *body = c->body;
  vec3 arm = c->body_arm;
  c->body = c->other;
  c->body_arm = c->other_arm;
  c->other = body;
  c->other_arm = arm;
  c->other_id = body->id;
  c->normal = vec_negate(c->normal);
}

bool sf_solver_add_contact(sf_solver *solver, const sf_rigid_contact *contact) {
  if (!sf_array_reserve(&solver->points, solver->points.count + contact->point_count) ||
      !sf_array_reserve(&solver->constraints, solver->constraints.count + 1)) {
    return false;
  }
  sf_rigid *other = contact->other != NULL ? contact->other : &solver->level;
  const sf_contact_point *origin = deepest_point(contact);
  sf_constraint *c = &solver->constraints.items[solver->constraints.count++];
  *c = (sf_constraint){.body = contact->body,
                       .other = other,
                       .point_count = contact->point_count,
                       .first_point = solver->points.count,
                       .normal = contact->normal,
                       .body_arm = vec_sub(origin->on_body, contact->body->pose.position),
                       .other_arm = vec_sub(origin->on_other, other->pose.position),
                       .friction = contact->friction,
                       .max_impulse = HUGE_VAL,
                       .rank = rank_of(contact),
                       .restitution = contact->restitution,
                       .slop = contact->slop,
                       .other_id = contact->other_id};
  if (c->body->id != 0 && other->id > c->body->id) {
    swap_bodies(c);
  }
  c->tangents[0] = vec_perpendicular(c->normal);
  c->tangents[1] = vec_cross(c->normal, c->tangents[0]);
  for (int i = 0; i < contact->point_count; i++) {
    vec3 offset = vec_sub(contact->points[i].on_body, origin->on_body);
    sf_constraint_point *point = &solver->points.items[solver->points.count++];
    point->x = vec_dot(offset, c->tangents[0]);
    point->y = vec_dot(offset, c->tangents[1]);
    point->gap = contact->points[i].gap;
    point->offset = vec_add(c->body_arm, offset);
    point->impulse = point->last = point->trend = point->bounce_speed = 0;
  }
  return true;
}

bool sf_solver_add_push(sf_solver *solver, sf_rigid *rigid, vec3 direction, double speed, double impulse) {
  sf_contact_point centre = {rigid->pose.position, rigid->pose.position, 0};
  if (!sf_solver_add_contact(
          solver, &(sf_rigid_contact){rigid, .normal = direction, .points = &centre, .point_count = 1})) {
    return false;
  }
  sf_constraint *push = &solver->constraints.items[solver->constraints.count - 1];
  push->is_push = true;
  push->rank = SF_RANK_BODY;
  push->max_impulse = impulse;
  solver->points.items[push->first_point].target = speed;
  return true;
}

/* ---- Islands ---- */

static member *holder_of(const sf_solver *solver, const sf_rigid *rigid) {
  member *members = solver->members.items;
  int index = rigid->work.index;
  while (members[index].parent != index) {
    members[index].parent = members[members[index].parent].parent;
    index = members[index].parent;
  }
  return &members[index];
}

static bool is_listed(const sf_rigid *rigid) {
  return rigid->work.index != SF_NOT_LISTED;
}

/* A rider's weight is added even to a collider that sleeps. */
static bool takes_part(const sf_constraint *c) {
  return is_listed(c->body) && (is_listed(c->other) || c->other->inverse_mass == 0);
}

static void join_touching_bodies(sf_solver *solver) {
  for (int i = solver->constraints.count - 1; i >= 0; i--) {
    sf_constraint *c = &solver->constraints.items[i];
    c->points = &solver->points.items[c->first_point];
    if (takes_part(c) && is_listed(c->other)) {
      int parent = holder_of(solver, c->other)->parent;
      holder_of(solver, c->body)->parent = parent;
    }
    if (takes_part(c) && !c->is_push) {
      c->next_of_body = c->body->work.first_constraint;
      c->body->work.first_constraint = c;
    }
  }
}

/* The lists are built from the back, so that they keep the order in which things were added. */
static void fill_islands(sf_solver *solver) {
  for (int i = solver->members.count - 1; i >= 0; i--) {
    sf_rigid *rigid = solver->members.items[i].rigid;
    member *holder = holder_of(solver, rigid);
    rigid->work.next = holder->island.first_body;
    holder->island.first_body = rigid;
    holder->has_collider |= rigid->id != 0;
  }
  for (int rank = SF_RANK_COUNT - 1; rank >= 0; rank--) {
    for (int i = solver->constraints.count - 1; i >= 0; i--) {
      sf_constraint *c = &solver->constraints.items[i];
      if ((int)c->rank == rank && takes_part(c)) {
        sf_island *island = &holder_of(solver, c->body)->island;
        c->next = island->first[0];
        island->constraint_count++;
        for (int earlier = 0; earlier <= rank; earlier++) {
          island->first[earlier] = c;
        }
      }
    }
  }
}

bool sf_solver_step(sf_solver *solver, double dt) {
  join_touching_bodies(solver);
  fill_islands(solver);
  bool has_memory = true;
  for (int i = 0; i < solver->members.count; i++) {
    const member *holder = &solver->members.items[i];
    has_memory &= !holder->has_collider || sf_solve_island(&holder->island, dt);
    holder->rigid->work.index = SF_NOT_LISTED;
  }
  solver->members.count = solver->constraints.count = solver->points.count = solver->temporaries_in_use = 0;
  return has_memory;
}
