#include "dynamics/bodies.h"

/* Longer ticks are split. A little over 1/60 s, so that the usual tick is one step. */
#define LONGEST_STEP 0.017
/* A body's neighbours are those within this share of its size. */
#define NEIGHBOUR_FRACTION 0.25
/* It may sleep when it moves less than this share of its thickness in a second. */
#define SLEEP_SPEED_FRACTION 0.05
/* It wakes when the moment of its riders changes by this share. */
#define LOAD_CHANGE_FRACTION 1e-3
/* A flat hull counts as this share of its size thick. */
#define LEAST_THICKNESS_FRACTION 1e-3
/* The knock that a body is ready for takes it at most this many times its size in a step. */
#define MAX_JOLT_SIZES 4.0
/* A body that gets further, or spins or moves faster, is stopped: the arithmetic is not safe there. */
#define DYNAMIC_LIMIT 1e9
#define SPEED_LIMIT 2e7

static double size_of(const sf_part *part) {
  return 2 * vec_largest(bounds_half(part->local_bounds));
}

static double thickness_of(const sf_part *part) {
  vec3 half = bounds_half(part->local_bounds);
  return sf_max(2 * sf_min(half.x, sf_min(half.y, half.z)), LEAST_THICKNESS_FRACTION * size_of(part));
}

/* ---- Rigid bodies ---- */

/* Of a unit mass, about its centre. Anything but a ball or a cylinder counts as its bounds. */
static vec3 inertia_of(const sf_part *part) {
  vec3 half = bounds_half(part->local_bounds);
  double x = half.x * half.x, y = half.y * half.y, z = half.z * half.z;
  if (part->convex.kind == BC_SEGMENT && part->convex.half.y == 0) {
    return vec_scale((vec3){x, x, x}, 2.0 / 5);
  }
  if (part->convex.kind == BC_SEGMENT || part->convex.kind == BC_CYLINDER) {
    return (vec3){x / 4 + y / 3, x / 2, x / 4 + y / 3};
  }
  return vec_scale((vec3){y + z, x + z, x + y}, 1.0 / 3);
}

/* The mass is shared among the parts by the volume of their bounds. Only the moments about the collider's own
 * axes are kept. */
static vec3 inertia_of_whole(const sf_collider *collider) {
  const sf_object *object = &collider->object;
  vec3 sum = VEC_ZERO;
  double whole = 0;
  for (const sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    double least = thickness_of(part) / 2;
    vec3 half = vec_max(bounds_half(part->local_bounds), (vec3){least, least, least}), own = inertia_of(part);
    double volume = half.x * half.y * half.z;
    sf_convex frame;
    sf_convex_place(&frame, &part->local);
    vec3 at = pose_to_world(&part->local, bounds_centre(part->local_bounds));
    vec3 moments = {at.y * at.y + at.z * at.z, at.x * at.x + at.z * at.z, at.x * at.x + at.y * at.y};
    for (int i = 0; i < 3; i++) {
      vec3 axis = frame.axes[i];
      frame.axes[i] = (vec3){axis.x * axis.x, axis.y * axis.y, axis.z * axis.z};
    }
    sum = vec_add_scaled(sum, vec_add(moments, axes_to_world(frame.axes, own)), volume);
    whole += volume;
  }
  return whole > 0 ? vec_scale(sum, collider->mass / whole) : VEC_ZERO;
}

void sf_dynamics_note_velocity(sf_collider *collider) {
  const sf_object *object = &collider->object;
  if (collider->rigid != NULL) {
    bc_rigid_set_motion(collider->rigid,
                        &(bc_motion){object->state.pose, object->velocity, object->angular_velocity});
  }
}

/* False when it is disabled or memory is short. */
static bool ensure_rigid(sf_collider *collider) {
  sf_world *world = collider->object.world;
  if (collider->rigid == NULL && collider->object.state.enabled) {
    world->dynamics = world->dynamics != NULL ? world->dynamics : bc_dynamics_create();
    if (world->dynamics != NULL) {
      collider->rigid = bc_rigid_create(world->dynamics, collider->mass, inertia_of_whole(collider),
                                        SLEEP_SPEED_FRACTION * thickness_of(collider->object.parts));
    }
    world->out_of_memory |= collider->rigid == NULL;
    sf_dynamics_note_velocity(collider);
  }
  return collider->rigid != NULL;
}

static void drop_rigid(sf_collider *collider) {
  if (collider->rigid != NULL) {
    bc_rigid_destroy(collider->object.world->dynamics, collider->rigid);
    collider->rigid = NULL;
  }
}

void sf_dynamics_release(sf_collider *collider) {
  drop_rigid(collider);
  sf_dynamics_wake_near(&collider->object);
}

void sf_dynamics_reset(sf_world *world) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    drop_rigid(sf_as_collider(body));
  }
  bc_dynamics_destroy(world->dynamics);
  world->dynamics = NULL;
}

static bool is_safe(const bc_motion *motion) {
  return vec_length(motion->pose.position) < DYNAMIC_LIMIT && vec_length(motion->velocity) < SPEED_LIMIT &&
         vec_length(motion->angular_velocity) < DYNAMIC_LIMIT && quat_length(motion->pose.rotation) < 2;
}

/* Returns the pose that Bullet gives the body. */
static sf_pose read_motion(sf_collider *collider) {
  bc_motion motion = bc_rigid_get_motion(collider->rigid);
  if (!is_safe(&motion)) {
    drop_rigid(collider);
    sf_collider_set_velocity(collider, VEC_ZERO, VEC_ZERO);
    return collider->object.state.pose;
  }
  collider->object.velocity = motion.velocity;
  collider->object.angular_velocity = motion.angular_velocity;
  return sf_is_awake(collider) ? motion.pose : collider->object.state.pose;
}

void sf_dynamics_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point) {
  if (ensure_rigid(collider)) {
    bc_rigid_apply_impulse(collider->rigid, impulse, vec_sub(point, collider->object.state.pose.position));
    read_motion(collider);
  }
}

/* ---- Waking ---- */

static void wake_part(void *context, sf_part *part) {
  bc_rigid *rigid = sf_as_collider(part->owner)->rigid;
  if (rigid != NULL && (context == NULL || sf_objects_collide(context, part->owner))) {
    bc_rigid_wake(rigid);
  }
}

/* Visits the moving parts near an object's, on their way by `delta`. */
static void visit_near(sf_object *object, double margin, vec3 delta, void (*visit)(void *, sf_part *)) {
  for (const sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    sf_bounds near = bounds_grow(part->swept, margin + NEIGHBOUR_FRACTION * thickness_of(part));
    sf_visit_parts_in(object->world, SF_GROUP_MOVING, object->state.mask, bounds_sweep(near, delta), visit,
                      object);
  }
}

void sf_dynamics_wake_near(sf_object *object) {
  if (object->world->dynamics != NULL && object->group != SF_GROUP_SENSORS) {
    visit_near(object, 0, VEC_ZERO, wake_part);
  }
}

void sf_world_set_gravity(sf_world *world, vec3 gravity) {
  if (!vec_equal(gravity, world->gravity)) {
    world->gravity = gravity;
    for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
      wake_part(NULL, body->parts);
    }
  }
}

bc_rigid *sf_dynamics_wake(sf_collider *collider) {
  sf_world *world = collider->object.world;
  if (collider->rigid != NULL && !sf_is_awake(collider)) {
    bc_rigid_wake(collider->rigid);
    collider->stepping.next_woken = world->first_woken;
    world->first_woken = collider;
  }
  return collider->rigid;
}

/* ---- A step ---- */

double sf_turning_travel(const sf_object *object, double dt) {
  double lever = 0, angle = sf_min(vec_length(object->angular_velocity) * dt, 2);
  for (const sf_part *part = object->parts; angle > 0 && part < object->parts + object->part_count; part++) {
    sf_bounds core = bounds_grow(part->local_bounds, -part->convex.radius);
    lever = sf_max(lever, vec_length(part->local.position) +
                              vec_length(vec_max(vec_abs(core.min), vec_abs(core.max))));
  }
  return lever * angle;
}

/* The faster of two looks further, so it is the one to find the other. */
bool sf_dynamics_finds_first(const sf_object *other, const sf_object *object) {
  if (other->type != SF_DYNAMIC || object->type != SF_DYNAMIC) {
    return false;
  }
  const sf_collider *first = (const sf_collider *)other, *second = (const sf_collider *)object;
  return first->stepping.travel > second->stepping.travel ||
         (first->stepping.travel == second->stepping.travel && first->stepping.has_contacts);
}

/* A body that may be struck needs contacts with what it would be driven into. */
static void warn_part(void *context, sf_part *part) {
  const sf_collider *striker = context;
  sf_collider *struck = sf_as_collider(part->owner);
  if (struck->rigid != NULL && sf_objects_collide(&striker->object, &struck->object)) {
    bool is_driven = striker->object.type == SF_KINEMATIC;
    double fraction = is_driven ? 1 : sf_min(2 * striker->mass / struck->mass, 1);
    double jolt = sf_min(fraction * striker->stepping.travel, MAX_JOLT_SIZES * size_of(part));
    struck->stepping.jolt = sf_max(struck->stepping.jolt, jolt);
    if (is_driven) {
      bc_rigid_wake(struck->rigid);
    }
  }
}

static void warn_neighbours(sf_object *object, double dt) {
  double turning = sf_turning_travel(object, dt), travel = vec_length(object->velocity) * dt + turning;
  sf_as_collider(object)->stepping.travel = travel;
  if (travel > 0 && object->state.enabled && object->group == SF_GROUP_MOVING) {
    bool has_moved_already = object->type == SF_KINEMATIC;
    visit_near(object, has_moved_already ? 0 : turning,
               vec_scale(object->velocity, has_moved_already ? 0 : dt), warn_part);
  }
}

int sf_dynamics_begin_tick(sf_world *world, double dt) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    ensure_rigid(sf_as_collider(body));
    if (sf_object_has_moved(body)) {
      body->previous_pose = body->state.pose;
      body->turn = VEC_ZERO;
      sf_collider_place(sf_as_collider(body));
    }
  }
  return world->first[SF_DYNAMIC] != NULL && world->dynamics != NULL ? (int)ceil(dt / LONGEST_STEP) : 0;
}

void sf_dynamics_prepare_step(sf_world *world, const sf_substep *step) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    sf_collider *collider = sf_as_collider(body);
    collider->stepping.jolt = 0;
    collider->stepping.load = VEC_ZERO;
    collider->stepping.has_contacts = false;
  }
  for (int type = SF_KINEMATIC; type <= SF_DYNAMIC; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      warn_neighbours(object, step->dt);
    }
  }
}

void sf_dynamics_load(sf_collider *collider, const sf_load *load) {
  sf_world *world = collider->object.world;
  vec3 point = load->point, up = load->up;
  double rise = sf_max(vec_dot(sf_object_velocity_at(&collider->object, point), up), -load->sinking_speed);
  bc_rigid *weight = bc_dynamics_add_temporary(
      world->dynamics, load->mass, &(bc_motion){{point, QUAT_IDENTITY}, vec_scale(up, rise), VEC_ZERO});
  bc_contact contact = {collider->rigid,
                        weight,
                        load->rider->id,
                        vec_negate(up),
                        .points = &(bc_contact_point){point, point, 0},
                        .point_count = 1};
  if (weight == NULL || !bc_dynamics_add_contact(world->dynamics, &contact)) {
    world->out_of_memory = true;
    return;
  }
  bc_rigid_set_gravity(weight, vec_scale(up, -vec_length(world->gravity)));
  /* With `up` added, a load counts even at the centre of mass. */
  vec3 place = vec_add(vec_sub(point, collider->object.state.pose.position), up);
  collider->stepping.load = vec_add_scaled(collider->stepping.load, place, load->mass);
}

static void add_contacts(sf_collider *collider, const sf_substep *step) {
  sf_object *body = &collider->object;
  sf_moving_shape mover = {.query = {.world = body->world, .mask = body->state.mask, .self = body},
                           .rigid = collider->rigid,
                           .friction = collider->friction,
                           .restitution = collider->restitution,
                           .velocity = body->velocity,
                           .stray = sf_turning_travel(body, step->dt) + collider->stepping.jolt,
                           .lookout = collider->stepping.travel};
  for (const sf_part *part = body->parts; part < body->parts + body->part_count; part++) {
    mover.shape = &part->convex;
    mover.thickness = thickness_of(part);
    sf_add_contacts(&mover, step);
  }
  collider->stepping.has_contacts = true;
  bc_rigid_set_gravity(collider->rigid, body->world->gravity);
}

/* What an awake body touches wakes, and needs its own contacts in the same step. */
static void add_all_contacts(sf_world *world, const sf_substep *step) {
  world->first_woken = NULL;
  for (sf_object *body = world->last[SF_DYNAMIC]; body != NULL; body = body->previous) {
    sf_collider *collider = sf_as_collider(body);
    double change = vec_largest(vec_sub(collider->stepping.load, collider->resting_load));
    if (!sf_is_awake(collider) && change > LOAD_CHANGE_FRACTION * vec_largest(collider->resting_load)) {
      wake_part(NULL, body->parts);
    }
    if (sf_is_awake(collider)) {
      collider->resting_load = collider->stepping.load;
      collider->stepping.next_woken = world->first_woken;
      world->first_woken = collider;
    }
  }
  while (world->first_woken != NULL) {
    sf_collider *collider = world->first_woken;
    world->first_woken = collider->stepping.next_woken;
    add_contacts(collider, step);
  }
}

void sf_dynamics_finish_step(sf_world *world, const sf_substep *step) {
  add_all_contacts(world, step);
  world->out_of_memory |= !bc_dynamics_step(world->dynamics, step->dt);
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
    sf_collider *collider = sf_as_collider(body);
    if (collider->stepping.has_contacts) {
      body->state.pose = read_motion(collider);
      body->turn = quat_turn_between(body->previous_pose.rotation, body->state.pose.rotation);
      sf_collider_place(collider);
    }
  }
}
