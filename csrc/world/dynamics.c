#include "world/dynamics.h"

/* A body's neighbours are those within this share of its size of where it may get in a tick. */
#define NEIGHBOUR_SHARE 0.25
/* A body that gets further, or spins faster, is stopped: Bullet's arithmetic is not safe there. */
#define DYNAMIC_LIMIT 1e9
/* So is a faster one. Bullet switches off a body whose path through one of its steps is over 1e6 across. */
#define SPEED_LIMIT 2e7

#define COLLIDER_GROUPS (SF_BIT(SF_GROUP_STATIC) | SF_BIT(SF_GROUP_MOVING))

typedef struct triangle_listing {
  const sf_part *part;
  bc_triangle_visitor *visit;
  void *context;
} triangle_listing;

static void list_triangle(void *context, int triangle) {
  const triangle_listing *listing = context;
  vec3 corners[3];
  sf_part_triangle(listing->part, triangle, corners);
  listing->visit(listing->context, corners, triangle);
}

static void list_triangles(const void *part, const sf_bounds *within, bc_triangle_visitor *visit,
                           void *context) {
  sf_part_visit_triangles(part, &(bc_region){*within, VEC_ZERO}, list_triangle,
                          &(triangle_listing){part, visit, context});
}

static bc_rigid_part rigid_part(const void *owner, int index) {
  const sf_part *part = &((const sf_object *)owner)->parts[index];
  return (bc_rigid_part){part->local, part->local_bounds, part->kind == SF_PART_CONVEX ? &part->convex : NULL,
                         list_triangles, part};
}

/* Kinematic colliders have already moved, so Bullet is shown where they began the tick. */
static bc_motion motion_of(const sf_object *object) {
  if (object->type == SF_DYNAMIC) {
    return (bc_motion){object->state.pose, object->velocity, object->spin};
  }
  return (bc_motion){object->previous, vec_add(object->velocity, object->state.surface_velocity),
                     object->spin};
}

static bc_rigid *create_rigid(sf_collider *collider) {
  sf_object *object = &collider->object;
  sf_world *world = object->world;
  if (world->dynamics == NULL) {
    world->dynamics = bc_dynamics_create();
  }
  bc_rigid_settings settings = {.mass = object->type == SF_DYNAMIC ? collider->mass : 0,
                                .friction = collider->friction,
                                .restitution = collider->restitution,
                                .layer = object->state.layer,
                                .mask = object->state.mask,
                                .part_count = object->part_count,
                                .get_part = rigid_part,
                                .owner = object};
  bc_motion motion = motion_of(object);
  return world->dynamics != NULL ? bc_rigid_create(world->dynamics, &settings, &motion) : NULL;
}

static void drop_rigid(sf_collider *collider) {
  if (collider->rigid != NULL) {
    bc_rigid_destroy(collider->object.world->dynamics, collider->rigid);
    collider->rigid = NULL;
  }
}

static bool append(sf_ref_list *list, sf_object *object) {
  bool appended = sf_ref_list_append(list, object);
  object->world->out_of_memory |= !appended;
  return appended;
}

bc_rigid *sf_dynamics_rigid(sf_collider *collider) {
  sf_object *object = &collider->object;
  if (collider->rigid == NULL && object->state.enabled) {
    collider->is_listed_in_dynamics =
        collider->is_listed_in_dynamics || append(&object->world->in_dynamics, object);
    collider->rigid = collider->is_listed_in_dynamics ? create_rigid(collider) : NULL;
    object->world->out_of_memory |= collider->rigid == NULL;
  }
  return collider->rigid;
}

static void visit_neighbours(sf_object *object, double travel, void (*visit)(void *, sf_part *),
                             void *context) {
  for (int i = 0; i < object->part_count; i++) {
    sf_bounds bounds = object->parts[i].bounds;
    bounds = bounds_grow(bounds, travel + NEIGHBOUR_SHARE * vec_largest(bounds_half(bounds)));
    sf_world_visit(object->world, COLLIDER_GROUPS, object->state.mask, &(bc_region){bounds, VEC_ZERO}, visit,
                   context);
  }
}

static void wake(void *context, sf_part *part) {
  (void)context;
  bc_rigid *rigid = sf_as_collider(part->owner)->rigid;
  if (rigid != NULL && part->owner->type == SF_DYNAMIC) {
    bc_rigid_wake(rigid);
  }
}

void sf_world_set_gravity(sf_world *world, vec3 gravity) {
  if (!vec_equal(gravity, world->gravity)) {
    world->gravity = gravity;
    for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->after) {
      wake(NULL, body->parts);
    }
  }
}

void sf_dynamics_release(sf_collider *collider) {
  if (collider->rigid != NULL) {
    drop_rigid(collider);
    visit_neighbours(&collider->object, 0, wake, NULL);
  }
}

void sf_dynamics_reset(sf_world *world) {
  if (world->dynamics != NULL) {
    bc_dynamics_drop_contacts(world->dynamics);
  }
  for (int i = 0; i < world->in_dynamics.count; i++) {
    sf_collider *collider = sf_as_collider(sf_world_find(world, world->in_dynamics.items[i]));
    if (collider != NULL) {
      drop_rigid(collider);
      collider->is_listed_in_dynamics = false;
    }
  }
  world->in_dynamics.count = 0;
  bc_dynamics_destroy(world->dynamics);
  world->dynamics = NULL;
}

void sf_dynamics_note_velocity(sf_collider *collider) {
  if (collider->rigid != NULL && collider->object.type == SF_DYNAMIC) {
    bc_motion motion = motion_of(&collider->object);
    bc_rigid_set_motion(collider->object.world->dynamics, collider->rigid, &motion);
  }
}

static bool is_safe(const bc_motion *motion) {
  return vec_length(motion->pose.position) < DYNAMIC_LIMIT && vec_length(motion->velocity) < SPEED_LIMIT &&
         vec_length(motion->angular_velocity) < DYNAMIC_LIMIT && quat_length(motion->pose.rotation) < 2;
}

/* Returns the pose that Bullet gives the body. */
static sf_pose read_motion(sf_collider *collider) {
  bc_motion motion = bc_rigid_get_motion(collider->rigid);
  if (!is_safe(&motion)) {
    sf_collider_set_velocity(collider, VEC_ZERO, VEC_ZERO);
    return collider->object.state.pose;
  }
  collider->object.velocity = motion.velocity;
  collider->object.spin = motion.angular_velocity;
  return bc_rigid_is_awake(collider->rigid) ? motion.pose : collider->object.state.pose;
}

void sf_dynamics_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point) {
  if (sf_dynamics_rigid(collider) != NULL) {
    bc_rigid_apply_impulse(collider->rigid, impulse, vec_sub(point, collider->object.state.pose.position));
    read_motion(collider);
  }
}

static void note_newcomer(void *context, sf_part *part) {
  sf_object *body = context, *other = part->owner;
  if (sf_as_collider(other)->rigid == NULL && sf_objects_meet(body, other)) {
    append(&body->world->newcomers, other);
  }
}

/* They join in the order of their ids, since Bullet's results depend on the order. */
static void admit_newcomers(sf_world *world) {
  sf_ref_list_sort(&world->newcomers);
  for (int i = 0; i < world->newcomers.count; i++) {
    sf_object *object = sf_world_find(world, world->newcomers.items[i]);
    if (sf_as_collider(object)->rigid == NULL && sf_dynamics_rigid(sf_as_collider(object)) != NULL) {
      visit_neighbours(object, 0, wake, NULL);
    }
  }
  world->newcomers.count = 0;
}

static void show_kinematics(sf_world *world) {
  sf_ref_list_prune(&world->in_dynamics, world);
  for (int i = 0; i < world->in_dynamics.count; i++) {
    sf_object *object = sf_world_find(world, world->in_dynamics.items[i]);
    if (object->type == SF_KINEMATIC && sf_as_collider(object)->rigid != NULL) {
      bc_motion motion = motion_of(object);
      bc_rigid_set_motion(world->dynamics, sf_as_collider(object)->rigid, &motion);
    }
  }
}

bool sf_dynamics_prepare(sf_world *world, double dt) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->after) {
    if (sf_dynamics_rigid(sf_as_collider(body)) != NULL) {
      visit_neighbours(body, sf_dynamics_travel(body, dt), note_newcomer, body);
    }
  }
  if (world->first[SF_DYNAMIC] == NULL || world->dynamics == NULL) {
    return false;
  }
  admit_newcomers(world);
  show_kinematics(world);
  return true;
}

double sf_dynamics_travel(const sf_object *body, double dt) {
  double lever = 0;
  for (int i = 0; i < body->part_count; i++) {
    sf_bounds bounds = body->parts[i].bounds;
    vec3 centre = vec_sub(bounds_centre(bounds), body->state.pose.position);
    lever = sf_max(lever, vec_length(centre) + vec_length(bounds_half(bounds)));
  }
  double speed = vec_length(body->velocity) + vec_length(body->world->gravity) * dt;
  return speed * dt + lever * sf_min(vec_length(body->spin) * dt, 2);
}

void sf_dynamics_step(sf_world *world, double dt) {
  bc_dynamics_step(world->dynamics, dt, world->gravity);
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->after) {
    sf_collider *collider = sf_as_collider(body);
    bool had_moved = sf_object_has_moved(body);
    body->previous = body->state.pose;
    if (collider->rigid != NULL) {
      body->state.pose = read_motion(collider);
    }
    body->turn = quat_turn_between(body->previous.rotation, body->state.pose.rotation);
    if (had_moved || sf_object_has_moved(body)) {
      sf_collider_place(collider);
    }
  }
}
