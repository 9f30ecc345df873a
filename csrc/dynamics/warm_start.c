#include "dynamics/warm_start.h"

/* A contact continues one of the last substep if their normals are this close (the cosine). */
#define SAME_NORMAL_COSINE 0.99
/* A point within this many slops of a remembered one is taken for it, without a further search. */
#define SAME_POINT_SLOPS 10.0

typedef struct match {
  sf_constraint *constraint;
  sf_constraint_point *point;
  double squared_distance;
} match;

static void keep_nearest_point(match *best, sf_constraint *c, const sf_contact_memory *memory) {
  SF_FOR_EACH_POINT(point, c) {
    double squared_distance = vec_length_squared(vec_sub(point->offset, memory->offset));
    if (squared_distance < best->squared_distance) {
      *best = (match){c, point, squared_distance};
    }
  }
}

/* Contacts come in much the same order in each substep, so the search goes round from the last match. */
static match find_match(const sf_rigid *rigid, sf_constraint *start, const sf_contact_memory *memory) {
  match best = {.squared_distance = HUGE_VAL};
  sf_constraint *c = start;
  do {
    if (c->other_id == memory->other_id && vec_dot(c->normal, memory->normal) > SAME_NORMAL_COSINE) {
      keep_nearest_point(&best, c, memory);
      double near = SAME_POINT_SLOPS * c->slop;
      if (best.squared_distance <= near * near) {
        break;
      }
    }
    c = c->next_of_body != NULL ? c->next_of_body : rigid->work.first_constraint;
  } while (c != start);
  return best;
}

void sf_recall_impulses(const sf_rigid *rigid, double dt) {
  sf_constraint *start = rigid->work.first_constraint;
  for (int i = 0; start != NULL && i < rigid->memory.contacts.count; i++) {
    const sf_contact_memory *memory = &rigid->memory.contacts.items[i];
    match found = find_match(rigid, start, memory);
    if (found.point != NULL) {
      sf_constraint *c = start = found.constraint;
      double x = vec_dot(memory->friction_force, c->tangents[0]);
      double y = vec_dot(memory->friction_force, c->tangents[1]);
      vec3 grip = {x, y, memory->twist_torque + found.point->x * y - found.point->y * x};
      found.point->impulse += memory->normal_force * dt;
      c->grip = vec_add_scaled(c->grip, grip, c->friction > 0 ? dt : 0);
    }
  }
}

/* The friction is shared among the points by their pressure. */
static void remember_constraint(sf_rigid_memory *memory, const sf_constraint *c, double dt) {
  vec3 total = VEC_ZERO;
  SF_FOR_EACH_POINT(point, c) {
    total = vec_add_scaled(total, (vec3){1, point->x, point->y}, point->impulse);
  }
  if (!(total.x > 0)) {
    return;
  }
  vec3 friction = vec_add_scaled(vec_scale(c->tangents[0], c->grip.x), c->tangents[1], c->grip.y);
  double twist = c->grip.z + (total.z * c->grip.x - total.y * c->grip.y) / total.x;
  SF_FOR_EACH_POINT(point, c) {
    if (point->impulse > 0) {
      double force = point->impulse / dt, share = force / total.x;
      memory->contacts.items[memory->contacts.count++] = (sf_contact_memory){
          c->other_id, c->normal, point->offset, force, twist * share, vec_scale(friction, share)};
    }
  }
}

bool sf_remember_impulses(sf_rigid *rigid, double dt) {
  sf_rigid_memory *memory = &rigid->memory;
  memory->contacts.count = 0;
  for (const sf_constraint *c = rigid->work.first_constraint; c != NULL; c = c->next_of_body) {
    if (!sf_array_reserve(&memory->contacts, memory->contacts.count + c->point_count)) {
      return false;
    }
    remember_constraint(memory, c, dt);
  }
  return true;
}
