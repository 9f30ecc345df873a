/* A controller acts on dynamic colliders in three ways. It pushes what it walked into, with a limited force.
 * It is a load on its ground, which is the job of riding.c. And it is in their way, which is that of proxy.c.
 */
#include "controller/coupling.h"

#include "controller/events.h"
#include "controller/kept_out.h"
#include "controller/leaning.h"
#include "controller/move/ground.h"
#include "controller/overhead.h"
#include "controller/proxy.h"
#include "controller/riding.h"
#include "dynamics/substep.h"

static sf_collider *as_dynamic(sf_object *object) {
  return object != NULL && object->type == SF_DYNAMIC && sf_as_collider(object)->rigid != NULL
             ? sf_as_collider(object)
             : NULL;
}

/* ---- Pushing ---- */

typedef struct push {
  sf_collider *body; /* NULL if the contact is not a push */
  vec3 direction;
  double speed; /* that the controller asked for, in the world's frame */
} push;

static push push_at(const sf_controller *c, const sf_contact *contact) {
  /* What is left of the normal of a floor or a ceiling is only rounding, and could point anywhere. */
  vec3 across = vec_flatten(contact->surface.normal, c->settings.up);
  vec3 direction = vec_length(across) > SF_HORIZONTAL_SINE ? vec_negate(vec_unit(across)) : VEC_ZERO;
  vec3 requested = sf_velocity_over_tick(c, contact->motion);
  bool pushes =
      contact->is_own && contact->object.id != c->state.ground.object.id && vec_dot(requested, direction) > 0;
  return (push){pushes ? as_dynamic(sf_world_find(c->object.world, contact->object)) : NULL, direction,
                vec_dot(vec_add(requested, sf_frame_velocity(c)), direction)};
}

/* The force is divided among the bodies. It acts at the centre of mass, so that crates slide and do not
 * tumble. */
static void push_what_it_hit(sf_controller *c, double dt) {
  int count = 0;
  for (int i = 0; i < c->contacts.count; i++) {
    count += push_at(c, &c->contacts.items[i]).body != NULL;
  }
  for (int i = 0; count > 0 && c->settings.push_force > 0 && i < c->contacts.count; i++) {
    push p = push_at(c, &c->contacts.items[i]);
    if (p.body != NULL) {
      sf_rigid_wake(p.body->rigid);
      c->object.world->out_of_memory |=
          !sf_solver_add_push(c->object.world->dynamics, p.body->rigid, p.direction, p.speed,
                              c->settings.push_force * dt / count);
    }
  }
}

/* How fast a walk would have gone up the floors that it met. */
static double climbing_speed(const sf_controller *c, vec3 requested) {
  vec3 up = c->settings.up, horizontal = vec_flatten(sf_velocity_over_tick(c, requested), up);
  double speed = 0;
  for (int i = 0; i < c->contacts.count; i++) {
    vec3 normal = c->contacts.items[i].surface.normal;
    if (vec_dot(normal, up) >= c->slope_cosine) {
      speed = sf_max(speed, vec_dot(sf_follow_plane(horizontal, normal, up), up));
    }
  }
  return speed;
}

/* A body that walks uphill pushes up what lies on its head. In the air, overhead.c sees to that. */
static void lift_what_it_hit(sf_controller *c, double dt) {
  for (int i = 0; i < c->contacts.count; i++) {
    sf_collider *overhead = sf_collider_overhead(c, &c->contacts.items[i]);
    if (overhead == NULL || overhead->rigid == NULL) {
      continue;
    }
    sf_wake(overhead);
    double speed = sf_is_grounded(c) ? climbing_speed(c, c->contacts.items[i].motion) : 0;
    if (speed > 0 && c->settings.push_force > 0) {
      speed += vec_dot(sf_frame_velocity(c), c->settings.up);
      c->object.world->out_of_memory |= !sf_solver_add_push(
          c->object.world->dynamics, overhead->rigid, c->settings.up, speed, c->settings.push_force * dt);
    }
  }
}

/* A face that leans over a falling body has turned some of its forward speed into a faster fall. The body
 * cannot keep that and have the speed back too. */
static vec3 without_faster_fall(const sf_controller *c, vec3 velocity, vec3 normal, double regained) {
  vec3 up = c->settings.up;
  double added = regained * -vec_dot(normal, up) / vec_length(vec_flatten(normal, up));
  return vec_add_scaled(velocity, up, sf_max(sf_min(added, -vec_dot(velocity, up)), 0));
}

/* Hitting the body stopped the controller. It gets back the speed that the body now has, or it would start
 * from rest after every push. Returns its new velocity. */
static vec3 keep_up_with_pushed(const sf_controller *c, vec3 velocity) {
  vec3 up = c->settings.up, frame = sf_frame_velocity(c);
  double most = vec_length(vec_flatten(velocity, up));
  for (int i = 0; i < c->contacts.count; i++) {
    push p = push_at(c, &c->contacts.items[i]);
    if (p.body != NULL) {
      double speed = sf_min(p.speed, vec_dot(p.body->object.velocity, p.direction));
      double lag = sf_max(speed - vec_dot(vec_add(velocity, frame), p.direction), 0);
      velocity = vec_add_scaled(velocity, p.direction, lag);
      velocity = without_faster_fall(c, velocity, c->contacts.items[i].surface.normal, lag);
      most = sf_max(most, vec_length(vec_flatten(sf_velocity_over_tick(c, c->contacts.items[i].motion), up)));
    }
  }
  /* Pushes in several directions must not add up to more than it asked for. */
  vec3 horizontal = vec_flatten(velocity, up);
  double excess = vec_length(horizontal) - most;
  return excess > 0 ? vec_add_scaled(velocity, vec_unit(horizontal), -excess) : velocity;
}

/* ---- The step ---- */

static void act_on_colliders(sf_controller *c, const sf_substep *step) {
  /* A filter may let a collider through at any time. */
  if (sf_has_callback(&c->object, SF_ON_FILTER)) {
    sf_wake_what_leans_on(c);
  }
  push_what_it_hit(c, step->dt);
  lift_what_it_hit(c, step->dt);
  sf_add_load(c, step);
}

/* Only a controller that is moved by velocity takes the change. The others are just pushed aside, in phase 4.
 */
static void apply_velocity_change(sf_controller *c) {
  if (c->state.has_velocity && c->state.has_moved) {
    vec3 velocity = keep_up_with_pushed(c, vec_add(c->state.velocity, c->proxy.velocity_change));
    vec3 change = vec_sub(velocity, c->state.velocity), up = c->settings.up;
    if (!vec_is_zero(change)) {
      change =
          sf_is_grounded(c) ? sf_follow_plane(vec_flatten(change, up), c->state.ground.normal, up) : change;
      c->state.velocity = vec_add(c->state.velocity, change);
    }
  }
  c->proxy.velocity_change = c->proxy.displacement = VEC_ZERO;
}

void sf_step_dynamic_colliders(sf_world *world, double dt, sf_event_list *strikes, sf_scratch *scratch,
                               sf_contact_scratch *contact_scratch) {
  strikes->count = 0;
  int count = sf_dynamics_begin_tick(world, dt);
  if (count == 0) {
    return;
  }
  for (int i = 0; i < count; i++) {
    sf_substep step = {dt / count, (double)i / count};
    sf_dynamics_prepare_substep(world, &step);
    for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
      act_on_colliders(c, &step);
    }
    sf_add_proxies(world, &step, strikes, scratch, contact_scratch);
    sf_dynamics_finish_substep(world, &step, contact_scratch);
    for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
      sf_read_proxy(c, step.dt);
      sf_read_load(c, &step);
    }
  }
  for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
    sf_finish_ride(c);
    if (c->proxy.rigid != NULL || c->ride.has_slipped) {
      sf_turn_away_light_colliders(c, dt, &scratch->objects);
    }
    apply_velocity_change(c);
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

void sf_report_strikes(sf_world *world, const sf_event_list *strikes) {
  for (int i = 0; i < strikes->count; i++) {
    const sf_event *strike = &strikes->items[i];
    sf_controller *c = sf_as_controller(sf_world_find(world, strike->receiver));
    if (!has_contact_with(c, strike->contact.object)) {
      sf_report_contact(c, &strike->contact);
    }
  }
}
