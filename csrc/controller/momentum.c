/* In Bullet's solver a controller is a particle of its own mass, with contacts from our own geometry. So a
 * boulder shoves it and a pebble does not. The particle never pushes: that is done with a limited force. */
#include "controller/momentum.h"

#include "controller/ground.h"
#include "world/dynamics.h"

/* Anything within this share of the body's radius gets a contact, whether or not it is coming. */
#define NEAR_SHARE 0.25
/* A greater change of speed, or one that is no number, is the solver failing. */
#define MAX_KNOCK 1e6
enum { NO_PARTICLE = -1 };

static bc_rigid *rigid_of(sf_object *object) {
  return object != NULL && object->type == SF_DYNAMIC ? sf_dynamics_rigid(sf_as_collider(object)) : NULL;
}

static vec3 last_tick_velocity(const sf_controller *c, vec3 displacement) {
  return c->state.tick_length > 0 ? vec_scale(displacement, 1 / c->state.tick_length) : VEC_ZERO;
}

/* At the centre of mass, so that crates slide and do not tumble; and no faster than the controller asked to
 * go. */
static void push_what_it_hit(sf_controller *c, double dt) {
  double strength = c->settings.push_force * dt;
  for (int i = 0; i < c->contacts.count && strength > 0; i++) {
    const sf_contact *contact = &c->contacts.items[i];
    sf_object *object = sf_world_find(c->object.world, contact->object);
    if (!contact->is_own || contact->object.id == c->state.ground.object.id || rigid_of(object) == NULL) {
      continue;
    }
    vec3 direction = vec_negate(vec_unit(vec_flatten(contact->surface.normal, c->settings.up)));
    vec3 wish = vec_add(last_tick_velocity(c, contact->motion),
                        sf_is_grounded(c) ? c->state.ground_velocity : VEC_ZERO);
    double lag = vec_dot(vec_sub(wish, object->velocity), direction);
    double impulse = sf_min(sf_as_collider(object)->mass * lag, strength);
    if (impulse > 0) {
      strength -= impulse;
      sf_dynamics_apply_impulse(sf_as_collider(object), vec_scale(direction, impulse),
                                object->state.pose.position);
    }
  }
}

static double sinking_speed(const sf_controller *c, const sf_object *ground, vec3 point) {
  return -vec_dot(sf_object_velocity_at(ground, point), c->settings.up);
}

/* The load grows to the body's whole weight only as far as the ground bears it. All at once, it would fire
 * a light, loose plank at the floor. */
static void weigh_on_ground(sf_controller *c) {
  sf_object *ground = sf_ground_object(c);
  bc_rigid *rigid = rigid_of(ground);
  if (rigid != NULL) {
    vec3 point = c->state.ground.contact.point, down = vec_negate(c->settings.up);
    bc_rigid_apply_force(rigid, vec_scale(down, c->state.ground_load),
                         vec_sub(point, ground->state.pose.position));
    c->stepping.sinking_speed = sinking_speed(c, ground, point);
  }
}

static void adjust_load(sf_controller *c, double dt) {
  sf_object *ground = sf_ground_object(c);
  bc_rigid *rigid = rigid_of(ground);
  if (rigid != NULL) {
    vec3 point = c->state.ground.contact.point;
    double mass = c->settings.mass, gravity = vec_length(c->object.world->gravity);
    double sinking = (sinking_speed(c, ground, point) - c->stepping.sinking_speed) / dt;
    double mobility =
        1 / mass + bc_rigid_mobility(rigid, vec_sub(point, ground->state.pose.position), c->settings.up);
    double unborne = gravity - c->state.ground_load / mass - sinking;
    c->state.ground_load = sf_clamp(c->state.ground_load + unborne / mobility, 0, mass * gravity);
  }
}

typedef struct approach {
  const sf_object *body;
  double travel;
  sf_bounds reach;
} approach;

static void note_approach(void *context, sf_part *part) {
  const approach *a = context;
  sf_controller *c = sf_as_controller(part->owner);
  if (sf_objects_meet(a->body, part->owner) && bounds_touch(&part->bounds, &a->reach) &&
      a->body->id != c->state.ground.object.id) {
    c->stepping.dynamic_reach =
        sf_max(c->stepping.dynamic_reach, a->travel + NEAR_SHARE * c->settings.radius);
  }
}

static void find_approaches(sf_world *world, double dt) {
  for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->after) {
    bc_rigid *rigid = sf_as_collider(body)->rigid;
    for (int i = 0; rigid != NULL && bc_rigid_is_awake(rigid) && i < body->part_count; i++) {
      approach a = {.body = body, .travel = sf_dynamics_travel(body, dt)};
      a.reach = bounds_grow(body->parts[i].bounds, a.travel);
      sf_world_visit(world, SF_BIT(SF_GROUP_CONTROLLERS), body->state.mask, &(bc_region){a.reach, VEC_ZERO},
                     note_approach, &a);
    }
  }
}

/* A contact is a plane, which would also stop a body that is only flying past. */
static bool will_meet(const sf_probe *probe, sf_hit *touch, double dt) {
  const sf_object *object = sf_hit_object(touch);
  if (touch->at.gap <= NEAR_SHARE * probe->size) {
    return true;
  }
  sf_query query = probe->query;
  query.only = touch->piece.part->owner;
  vec3 delta = vec_scale(sf_object_velocity_at(object, touch->at.point), -dt);
  if (!sf_sweep(&query, probe->body, probe->body->origin, delta, touch)) {
    return false;
  }
  touch->at.gap = -vec_dot(touch->at.normal, delta) * touch->fraction;
  return true;
}

static void add_particle(sf_controller *c, double dt) {
  sf_scene *scene = c->scene;
  vec3 velocity =
      last_tick_velocity(c, vec_add(c->state.displacement[SF_BY_CARRY], c->state.displacement[SF_BY_MOVE]));
  int particle = bc_particle_add(scene->world.dynamics, c->settings.mass, c->part.convex.origin, velocity);
  c->stepping.particle = particle;
  c->stepping.particle_velocity = velocity;
  scene->world.out_of_memory |= particle == NO_PARTICLE;
  sf_probe probe;
  sf_probe_begin(&probe, c);
  probe.query.groups &= ~SF_BIT(SF_GROUP_CONTROLLERS);
  sf_probe_touches(&probe, sf_foot(c), c->stepping.dynamic_reach);
  for (int i = 0; i < scene->touches.count && particle != NO_PARTICLE; i++) {
    sf_hit *touch = &scene->touches.items[i];
    sf_object *object = sf_hit_object(touch);
    bc_rigid *rigid = object->id != c->state.ground.object.id ? rigid_of(object) : NULL;
    if (rigid != NULL ? will_meet(&probe, touch, dt) : touch->at.gap <= probe.size) {
      double own_approach = sf_max(-vec_dot(velocity, touch->at.normal), 0) * dt;
      scene->world.out_of_memory |=
          !bc_particle_add_contact(scene->world.dynamics, particle, rigid, touch->at.point, touch->at.normal,
                                   sf_max(touch->at.gap, 0) + own_approach);
    }
  }
}

/* Only a controller that is driven by velocity has any use for it. The others are just pushed aside. */
static void take_knock(sf_controller *c) {
  vec3 knock = vec_sub(bc_particle_velocity(c->object.world->dynamics, c->stepping.particle),
                       c->stepping.particle_velocity);
  if (c->state.knows_velocity && c->state.has_moved && vec_length(knock) < MAX_KNOCK) {
    vec3 up = c->settings.up;
    knock = sf_is_grounded(c) ? sf_follow_plane(vec_flatten(knock, up), c->state.ground.normal, up) : knock;
    c->state.velocity = vec_add(c->state.velocity, knock);
  }
}

void sf_step_dynamic_colliders(sf_scene *scene, double dt) {
  sf_world *world = &scene->world;
  if (!sf_dynamics_prepare(world, dt)) {
    return;
  }
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->after) {
    sf_controller *c = sf_as_controller(object);
    c->stepping.dynamic_reach = 0;
    c->stepping.particle = NO_PARTICLE;
    push_what_it_hit(c, dt);
    weigh_on_ground(c);
  }
  find_approaches(world, dt);
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->after) {
    if (sf_as_controller(object)->stepping.dynamic_reach > 0) {
      add_particle(sf_as_controller(object), dt);
    }
  }
  sf_dynamics_step(world, dt);
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->after) {
    sf_controller *c = sf_as_controller(object);
    adjust_load(c, dt);
    if (c->stepping.particle != NO_PARTICLE) {
      take_knock(c);
    }
  }
}
