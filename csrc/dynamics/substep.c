#include "dynamics/substep.h"

#include "dynamics/bodies.h"
#include "dynamics/contacts.h"
#include "dynamics/sweep.h"

/* Longer ticks are split. It is a little over 1/60 s, so that the usual tick is one substep. */
#define LONGEST_SUBSTEP 0.017
/* A sleeping body wakes when its riders' load changes by this fraction. */
#define LOAD_CHANGE_FRACTION 1e-3
/* A body looks for contacts at most this many times its own size further, in case it is knocked. */
#define MAX_KNOCK_TRAVEL_SIZES 4.0
/* A body that is put back keeps this fraction of its speed and spin, so that it does not go the same way
 * again. */
#define PUT_BACK_FRACTION 0.5

/* A body that may be struck needs contacts with what it would be driven into. */
static void prepare_for_knock(void *context, sf_part *part) {
  const sf_collider *striker = context;
  sf_collider *struck = sf_as_collider(part->owner);
  if (struck->rigid != NULL && sf_objects_collide(&striker->object, &struck->object)) {
    bool is_kinematic = striker->object.type == SF_KINEMATIC;
    double fraction = is_kinematic ? 1 : sf_min(2 * striker->mass / struck->mass, 1);
    vec3 closing = vec_sub(striker->substep.shift, struck->substep.shift);
    double blow = vec_length(closing) + striker->substep.turning_travel;
    double travel = sf_min(fraction * blow, MAX_KNOCK_TRAVEL_SIZES * sf_part_size(part));
    struck->substep.knock_travel = sf_max(struck->substep.knock_travel, travel);
    if (is_kinematic) {
      sf_rigid_wake(struck->rigid);
    }
  }
}

static void begin_substep(sf_collider *collider, double dt) {
  double turning = sf_turning_travel(&collider->object, dt);
  vec3 shift = vec_scale(collider->object.velocity, dt);
  collider->substep =
      (sf_collider_substep){.shift = shift, .travel = vec_length(shift) + turning, .turning_travel = turning};
}

/* What a slow body does to its neighbours is within their contact margins. */
static void prepare_neighbours(sf_collider *collider) {
  sf_object *object = &collider->object;
  const sf_collider_substep *substep = &collider->substep;
  if (substep->travel == 0 || !object->state.enabled || object->group != SF_GROUP_MOVING) {
    return;
  }
  if (object->type == SF_KINEMATIC) {
    sf_visit_neighbours(object, 0, VEC_ZERO, prepare_for_knock); /* it has moved already */
  } else if (substep->travel > SF_CONTACT_MARGIN_FRACTION * sf_part_thickness(object->parts)) {
    sf_visit_neighbours(object, substep->turning_travel, substep->shift, prepare_for_knock);
  }
}

int sf_dynamics_begin_tick(sf_world *world, double dt) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    sf_ensure_rigid(sf_as_collider(body));
    if (sf_object_has_moved(body)) {
      body->previous_pose = body->state.pose;
      body->turn = VEC_ZERO;
      sf_collider_place(sf_as_collider(body));
    }
  }
  return world->first[SF_DYNAMIC] != NULL && world->dynamics != NULL ? (int)ceil(dt / LONGEST_SUBSTEP) : 0;
}

void sf_dynamics_prepare_substep(sf_world *world, const sf_substep *step) {
  for (int type = SF_KINEMATIC; type <= SF_DYNAMIC; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      begin_substep(sf_as_collider(object), step->dt);
    }
  }
  for (int type = SF_KINEMATIC; type <= SF_DYNAMIC; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      prepare_neighbours(sf_as_collider(object));
    }
  }
}

sf_rigid *sf_dynamics_add_load(sf_collider *collider, const sf_load *load) {
  sf_world *world = collider->object.world;
  vec3 point = load->point, up = load->up;
  sf_rigid *weight = sf_solver_add_temporary(world->dynamics, load->mass,
                                             &(sf_motion){{point, QUAT_IDENTITY}, load->velocity, VEC_ZERO});
  sf_rigid_contact contact = {collider->rigid, weight,         load->rider->id,
                              vec_negate(up),  load->friction, .points = &(sf_contact_point){point, point, 0},
                              .point_count = 1};
  if (weight == NULL || !sf_solver_add_contact(world->dynamics, &contact)) {
    world->out_of_memory = true;
    return NULL;
  }
  sf_rigid_set_gravity(weight, load->gravity);
  /* With `up` added, a load counts even at the centre of mass. */
  vec3 place = vec_add(vec_sub(point, collider->object.state.pose.position), up);
  collider->substep.load = vec_add_scaled(collider->substep.load, place, load->mass);
  collider->substep.is_trodden |= load->mass > collider->mass;
  return weight;
}

static void add_contacts(sf_collider *collider, const sf_substep *step, sf_contact_scratch *scratch) {
  sf_object *body = &collider->object;
  sf_moving_shape moving = {.query = {.world = body->world, .mask = body->state.mask, .self = body},
                            .rigid = collider->rigid,
                            .friction = collider->friction,
                            .restitution = sf_restitution_now(collider),
                            .velocity = body->velocity,
                            .turn = vec_scale(body->angular_velocity, step->dt),
                            .deviation = collider->substep.turning_travel + collider->substep.knock_travel,
                            .search_distance = collider->substep.travel};
  for (const sf_part *part = body->parts; part < body->parts + body->part_count; part++) {
    moving.shape = &part->convex;
    moving.thickness = sf_part_thickness(part);
    sf_add_contacts(&moving, step, scratch);
  }
  collider->substep.has_contacts = true;
  sf_rigid_set_gravity(collider->rigid, body->world->gravity);
  body->world->out_of_memory |= !sf_solver_add_body(body->world->dynamics, collider->rigid);
}

/* An awake body wakes the bodies that it touches. They need contacts in the same substep. */
static void add_all_contacts(sf_world *world, const sf_substep *step, sf_contact_scratch *scratch) {
  scratch->first_awake = NULL;
  for (sf_object *body = world->last[SF_DYNAMIC]; body != NULL; body = body->previous) {
    sf_collider *collider = sf_as_collider(body);
    double change = vec_largest(vec_sub(collider->substep.load, collider->resting_load));
    if (!sf_is_awake(collider) && change > LOAD_CHANGE_FRACTION * vec_largest(collider->resting_load)) {
      sf_wake(collider);
    }
    if (sf_is_awake(collider)) {
      collider->resting_load = collider->substep.load;
      collider->substep.next_awake = scratch->first_awake;
      scratch->first_awake = collider;
    }
  }
  while (scratch->first_awake != NULL) {
    sf_collider *collider = scratch->first_awake;
    scratch->first_awake = collider->substep.next_awake;
    add_contacts(collider, step, scratch);
  }
}

static void move_collider(sf_collider *collider, const sf_substep *step) {
  sf_object *body = &collider->object;
  sf_rigid *rigid = collider->rigid;
  sf_course course = {rigid->pose, vec_scale(rigid->path.linear, step->dt),
                      vec_scale(rigid->path.angular, step->dt)};
  double fraction = sf_guard_course(collider, step, &course);
  sf_rigid_pay_for_shift(rigid, course.shift, step->dt);
  sf_pose end = sf_course_at(&course, 1);
  body->velocity = rigid->velocity.linear;
  body->angular_velocity = sf_rigid_spin_after(rigid, fraction * step->dt, end.rotation);
  body->state.pose =
      (sf_pose){vec_sub(end.position, quat_rotate(end.rotation, collider->centre_of_mass)), end.rotation};
  bool is_first = step->start_fraction == 0;
  body->turn = is_first ? course.turn : quat_turn_between(body->previous_pose.rotation, end.rotation);
  sf_collider_place(collider);
  sf_write_rigid_motion(collider);
}

bool sf_dynamics_shift(sf_collider *collider, vec3 shift) {
  sf_rigid *rigid = collider->rigid;
  if (!sf_is_course_clear(collider, &(sf_course){rigid->pose, shift, VEC_ZERO})) {
    return false;
  }
  sf_object *body = &collider->object;
  sf_rigid_pay_for_shift(rigid, shift, 0);
  sf_read_rigid_velocity(collider);
  body->state.pose.position = vec_add(body->state.pose.position, shift);
  sf_collider_place(collider);
  sf_write_rigid_motion(collider);
  return true;
}

typedef struct mover_search {
  const sf_object *body;
  bool is_found;
} mover_search;

static void note_mover(void *context, sf_part *part) {
  mover_search *search = context;
  search->is_found |= sf_is_mover(part->owner) && sf_objects_collide(search->body, part->owner);
}

static bool is_near_mover(const sf_object *body) {
  mover_search search = {body, false};
  for (const sf_part *part = body->parts; part < body->parts + body->part_count; part++) {
    sf_world_visit_exactly(body->world, SF_GROUP_MOVING, body->state.mask, part->swept, note_mover, &search);
  }
  return search.is_found;
}

void sf_dynamics_put_back(sf_collider *collider) {
  sf_object *body = &collider->object;
  if (is_near_mover(body)) {
    return;
  }
  vec3 centre = pose_to_world(&body->previous_pose, collider->centre_of_mass);
  sf_rigid_pay_for_shift(collider->rigid, vec_sub(centre, sf_centre_of_mass(collider)), 0);
  sf_rigid_scale_velocity(collider->rigid, PUT_BACK_FRACTION);
  sf_read_rigid_velocity(collider);
  body->state.pose = body->previous_pose;
  body->turn = VEC_ZERO;
  sf_collider_place(collider);
  sf_write_rigid_motion(collider);
}

void sf_dynamics_finish_substep(sf_world *world, const sf_substep *step, sf_contact_scratch *scratch) {
  add_all_contacts(world, step, scratch);
  world->out_of_memory |= !sf_solver_step(world->dynamics, step->dt);
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    sf_collider *collider = sf_as_collider(body);
    if (!collider->substep.has_contacts || sf_stop_if_unsafe(collider, step->dt)) {
      continue;
    }
    if (sf_is_awake(collider)) {
      move_collider(collider, step);
    } else {
      sf_read_rigid_velocity(collider);
    }
  }
}
