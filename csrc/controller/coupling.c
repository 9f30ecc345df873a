/* A controller acts on dynamic colliders in three ways. It pushes what it walked into, with a limited force.
 * It weighs on its ground. And it is in their way, as a particle of its own mass and shape that cannot turn,
 * so that a boulder shoves it and a pebble does not. */
#include "controller/coupling.h"

#include "controller/commit.h"
#include "controller/move/ground.h"
#include "controller/move/planes.h"
#include "dynamics/bodies.h"

/* A dynamic collider within this share of the body's radius may meet it, whether or not it is coming. */
#define NEAR_FRACTION 0.25
/* The solver cannot make a lighter body hold up a heavier one than this many times its mass. */
#define MAX_MASS_RATIO 200.0
/* The ground under the foot may go down this many times faster than the body: a box rests on its uphill edge.
 */
#define SINKING_ALLOWANCE 2.0
/* The particle is ready to be knocked at most this many radii in a step. */
#define MAX_STRAY_RADII 8.0
/* A greater change of speed, or one that is no number, is the solver failing. */
#define MAX_KNOCK 1e6

static sf_collider *as_dynamic(sf_object *object) {
  return object != NULL && object->type == SF_DYNAMIC && sf_as_collider(object)->rigid != NULL
             ? sf_as_collider(object)
             : NULL;
}

static vec3 last_tick_velocity(const sf_controller *c, vec3 displacement) {
  return c->state.tick_length > 0 ? vec_scale(displacement, 1 / c->state.tick_length) : VEC_ZERO;
}

/* ---- Pushing ---- */

typedef struct push {
  sf_collider *body; /* NULL if the contact is no push */
  vec3 direction;
  double speed; /* that the controller asked for, in the world */
} push;

static vec3 frame_velocity(const sf_controller *c) {
  return sf_is_grounded(c) ? c->state.ground_velocity : VEC_ZERO;
}

static push push_at(const sf_controller *c, const sf_contact *contact) {
  vec3 direction = vec_negate(vec_unit(vec_flatten(contact->surface.normal, c->settings.up)));
  vec3 wish = last_tick_velocity(c, contact->motion);
  bool pushes =
      contact->is_own && contact->object.id != c->state.ground.object.id && vec_dot(wish, direction) > 0;
  return (push){pushes ? as_dynamic(sf_world_find(c->object.world, contact->object)) : NULL, direction,
                vec_dot(vec_add(wish, frame_velocity(c)), direction)};
}

/* At the centre of mass, so that crates slide and do not tumble. */
static void push_what_it_hit(sf_controller *c, double dt) {
  int count = 0;
  for (int i = 0; i < c->contacts.count; i++) {
    count += push_at(c, &c->contacts.items[i]).body != NULL;
  }
  for (int i = 0; count > 0 && c->settings.push_force > 0 && i < c->contacts.count; i++) {
    push p = push_at(c, &c->contacts.items[i]);
    if (p.body != NULL) {
      bc_rigid_wake(p.body->rigid);
      c->object.world->out_of_memory |=
          !bc_dynamics_add_push(c->object.world->dynamics, p.body->rigid, p.direction, p.speed,
                                c->settings.push_force * dt / count);
    }
  }
}

/* The contact took the controller's speed. It gets back what the body has, or it would start from rest after
 * every push. */
static void keep_up_with_pushed(sf_controller *c) {
  for (int i = 0; c->state.has_velocity && i < c->contacts.count; i++) {
    push p = push_at(c, &c->contacts.items[i]);
    if (p.body != NULL) {
      double speed = sf_min(p.speed, vec_dot(p.body->object.velocity, p.direction));
      double lag = speed - vec_dot(vec_add(sf_world_velocity(c), c->stepping.knock), p.direction);
      c->stepping.knock = vec_add_scaled(c->stepping.knock, p.direction, sf_max(lag, 0));
    }
  }
}

/* ---- Weighing ---- */

/* How fast the body can be going down, apart from its own climb. Weight that went down with the surface of a
 * rolling log, while the body stayed on top, would spin it up without end. */
static double sinking_speed(const sf_controller *c, const sf_substep *step) {
  vec3 up = c->settings.up, moved = vec_sub(sf_foot(c), c->object.previous_pose.position);
  double fallen = vec_length(c->object.world->gravity) * c->scene->tick_length * step->fraction;
  double sinking = sf_max(vec_dot(c->state.velocity, up), 0) - vec_dot(last_tick_velocity(c, moved), up);
  return SINKING_ALLOWANCE * sf_max(sinking, 0) + fallen;
}

/* The weight rests where the ground is nearest to the foot: a box body's contact may be any corner. */
static void weigh_on_ground(sf_controller *c, const sf_substep *step) {
  sf_collider *ground = as_dynamic(sf_ground_object(c));
  if (ground == NULL) {
    return;
  }
  sf_object *object = &ground->object;
  double radius = c->settings.radius;
  vec3 foot =
      sf_object_has_moved(object) ? pose_to_world(&object->state.pose, c->state.foot_on_ground) : sf_foot(c);
  sf_convex ball = sf_convex_capsule(NEAR_FRACTION * radius, 0, c->settings.up);
  sf_query query = {object->world, SF_BIT(SF_GROUP_MOVING), c->object.state.mask, .only = object};
  sf_hit nearest = {.at.point = c->state.ground.contact.point};
  sf_visit_touching(&query, &ball, vec_add_scaled(foot, c->settings.up, ball.radius), 2 * radius,
                    sf_keep_nearest, &nearest);
  double mass = sf_min(c->settings.mass, MAX_MASS_RATIO * ground->mass);
  sf_dynamics_load(ground,
                   &(sf_load){&c->object, mass, nearest.at.point, c->settings.up, sinking_speed(c, step)});
}

/* ---- Being in the way ---- */

static void note_approach(void *context, sf_part *part) {
  const sf_collider *body = context;
  sf_controller *c = sf_as_controller(part->owner);
  if (sf_objects_collide(&body->object, part->owner) && body->object.id != c->state.ground.object.id) {
    double reach = body->stepping.travel + body->stepping.jolt + NEAR_FRACTION * c->settings.radius;
    c->stepping.dynamic_reach = sf_max(c->stepping.dynamic_reach, reach);
    c->stepping.particle_mass = sf_max(c->stepping.particle_mass, body->mass / MAX_MASS_RATIO);
  }
}

static void find_approaches(sf_world *world, double dt) {
  double fall = vec_length(world->gravity) * dt * dt;
  for (sf_object *object = world->first[SF_DYNAMIC]; object != NULL; object = object->next) {
    sf_collider *body = sf_as_collider(object);
    if (sf_is_awake(body) || body->stepping.jolt > 0) {
      double margin = sf_turning_travel(object, dt) + body->stepping.jolt + fall;
      for (int i = 0; i < object->part_count; i++) {
        sf_bounds bounds = object->parts[i].bounds;
        bounds = bounds_grow(bounds, margin + NEAR_FRACTION * vec_largest(bounds_half(bounds)));
        sf_visit_parts_in(world, SF_GROUP_CONTROLLERS, object->state.mask,
                          bounds_sweep(bounds, vec_scale(object->velocity, dt)), note_approach, body);
      }
    }
  }
}

/* The particle does not push, so it has none of the controller's own speed toward a dynamic collider. */
static vec3 own_velocity(const sf_probe *probe, double dt) {
  sf_controller *c = probe->c;
  vec3 velocity = last_tick_velocity(c, c->state.displacement[SF_BY_MOVE]);
  sf_probe moving = *probe;
  moving.query.groups = SF_BIT(SF_GROUP_MOVING);
  sf_probe_touches(&moving, sf_foot(c), c->stepping.dynamic_reach + vec_length(velocity) * dt);
  sf_planes planes = {.count = 0};
  for (int i = 0; i < c->scene->touches.count; i++) {
    const sf_hit *touch = &c->scene->touches.items[i];
    if (sf_hit_object(touch)->type == SF_DYNAMIC && sf_hit_object(touch)->id != c->state.ground.object.id) {
      sf_planes_add(&planes, touch->at.normal, 0);
    }
  }
  return sf_planes_clip(&planes, velocity);
}

/* A controller that brakes at once would meet a boulder from rest in every tick, and at a high tick rate stop
 * it dead. So it keeps the speed of a shove, less what its strength takes off. */
static vec3 with_shove(const sf_controller *c, vec3 velocity, double dt) {
  vec3 direction = vec_unit(c->state.shove);
  double speed = vec_length(c->state.shove) - c->settings.push_force / c->stepping.particle_mass * dt;
  return vec_add_scaled(velocity, direction, sf_max(sf_max(speed, 0) - vec_dot(velocity, direction), 0));
}

/* A controller moves after the dynamic colliders, so it is a move ahead of them. The particle makes that move
 * again, in time with them. */
static bc_motion particle_motion(const sf_probe *probe, const sf_substep *step) {
  sf_controller *c = probe->c;
  double tick = c->scene->tick_length;
  vec3 own = own_velocity(probe, tick), carry = last_tick_velocity(c, c->state.displacement[SF_BY_CARRY]);
  vec3 centre = vec_add(c->part.convex.origin, c->stepping.particle_shift);
  centre = vec_add_scaled(centre, own, tick * step->fraction - sf_min(tick, c->state.tick_length));
  centre = vec_add_scaled(centre, carry, tick * step->fraction);
  c->stepping.unshoved_velocity = vec_add(own, carry);
  c->stepping.particle_velocity = with_shove(c, c->stepping.unshoved_velocity, step->dt);
  return (bc_motion){{centre, QUAT_IDENTITY}, c->stepping.particle_velocity, VEC_ZERO};
}

static void note_strike(const sf_moving_shape *mover, const sf_substep *step, const sf_hit *hit, vec3 way) {
  sf_scene *scene = ((const sf_controller *)mover->query.self)->scene;
  double fraction = step->dt / scene->tick_length;
  sf_event *strike = sf_array_push(&scene->strikes);
  scene->world.out_of_memory |= strike == NULL;
  if (strike != NULL) {
    *strike = (sf_event){SF_ON_HIT, sf_ref_to(mover->query.self),
                         sf_contact_from(hit, vec_scale(way, 1 / fraction), false)};
    strike->contact.fraction = sf_min(step->fraction + hit->fraction * fraction, 1);
  }
}

static void add_particle(sf_controller *c, const sf_substep *step) {
  sf_world *world = c->object.world;
  sf_probe probe;
  sf_probe_begin(&probe, c);
  sf_convex shape = c->part.convex;
  bc_motion motion = particle_motion(&probe, step);
  shape.origin = motion.pose.position;
  c->stepping.particle = bc_dynamics_add_temporary(world->dynamics, c->stepping.particle_mass, &motion);
  if (c->stepping.particle == NULL) {
    world->out_of_memory = true;
    return;
  }
  /* The margin is what a dynamic collider may already have sunk into the skin: it is then never at its limit
   * when the body is pinned. */
  sf_add_contacts(&(sf_moving_shape){.query = probe.query,
                                     .rigid = c->stepping.particle,
                                     .shape = &shape,
                                     .thickness = 2 * probe.size,
                                     .restitution = 1,
                                     .velocity = motion.velocity,
                                     .stray = sf_min(c->stepping.dynamic_reach, MAX_STRAY_RADII * probe.size),
                                     .lookout = c->stepping.dynamic_reach,
                                     .ground = sf_ground_object(c),
                                     .wall_margin = sf_allowed_depth(c, world->first[SF_DYNAMIC]),
                                     .keeps_overlap = !vec_is_zero(c->state.shove),
                                     .on_strike = note_strike},
                  step);
}

/* Walls stop the particle too, but only what dynamic colliders did to it is a knock. */
static void read_particle(sf_controller *c, double dt) {
  vec3 velocity = bc_rigid_get_motion(c->stepping.particle).velocity;
  vec3 change = vec_sub(velocity, c->stepping.particle_velocity);
  vec3 impulse = bc_rigid_received_impulse(c->stepping.particle), direction = vec_unit(impulse);
  c->state.shove = VEC_ZERO;
  if (!vec_is_zero(impulse) && vec_length(velocity) < MAX_KNOCK) {
    double knock = sf_min(vec_length(change), vec_length(impulse) / c->stepping.particle_mass);
    c->stepping.knock = vec_add_scaled(c->stepping.knock, vec_unit(change), knock);
    c->state.shove = vec_scale(direction, sf_max(vec_dot(velocity, direction), 0));
    c->stepping.particle_shift =
        vec_add_scaled(c->stepping.particle_shift, vec_sub(velocity, c->stepping.unshoved_velocity), dt);
  }
}

/* Only a controller that is driven by velocity has any use for it. The others are just pushed aside. */
static void take_knock(sf_controller *c) {
  vec3 knock = c->stepping.knock, up = c->settings.up;
  if (c->state.has_velocity && c->state.has_moved && !vec_is_zero(knock)) {
    knock = sf_is_grounded(c) ? sf_follow_plane(vec_flatten(knock, up), c->state.ground.normal, up) : knock;
    c->state.velocity = vec_add(c->state.velocity, knock);
  }
  c->stepping.knock = c->stepping.particle_shift = VEC_ZERO;
}

static void step_once(sf_world *world, const sf_substep *step) {
  sf_dynamics_prepare_step(world, step);
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->next) {
    sf_controller *c = sf_as_controller(object);
    c->stepping.dynamic_reach = 0;
    c->stepping.particle = NULL;
    c->stepping.particle_mass = c->settings.mass;
    push_what_it_hit(c, step->dt);
    weigh_on_ground(c, step);
  }
  find_approaches(world, step->dt);
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->next) {
    if (sf_as_controller(object)->stepping.dynamic_reach > 0) {
      add_particle(sf_as_controller(object), step);
    }
  }
  sf_dynamics_finish_step(world, step);
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->next) {
    sf_controller *c = sf_as_controller(object);
    if (c->stepping.particle != NULL) {
      read_particle(c, step->dt);
    } else {
      c->state.shove = VEC_ZERO;
    }
  }
}

void sf_step_dynamic_colliders(sf_scene *scene, double dt) {
  sf_world *world = &scene->world;
  int steps = sf_dynamics_begin_tick(world, dt);
  for (int i = 0; i < steps; i++) {
    step_once(world, &(sf_substep){dt / steps, (double)i / steps});
  }
  for (sf_object *object = world->first[SF_CONTROLLER]; steps > 0 && object != NULL; object = object->next) {
    keep_up_with_pushed(sf_as_controller(object));
    take_knock(sf_as_controller(object));
  }
}

static bool has_contact_with(const sf_controller *c, sf_ref object) {
  for (int i = 0; i < c->contacts.count; i++) {
    if (c->contacts.items[i].object.id == object.id) {
      return true;
    }
  }
  return false;
}

void sf_report_strikes(sf_scene *scene) {
  for (int i = 0; i < scene->strikes.count; i++) {
    const sf_event *strike = &scene->strikes.items[i];
    sf_controller *c = sf_as_controller(sf_world_find(&scene->world, strike->receiver));
    if (!has_contact_with(c, strike->contact.object)) {
      sf_report_contact(c, &strike->contact);
    }
  }
  scene->strikes.count = 0;
}
