#include "controller/overhead.h"

/* A face is overhead if it leans over the body by more than this (the sine). */
#define OVERHEAD_SINE 0.1

static bool is_overhead(const sf_controller *c, const sf_contact *contact) {
  return contact->is_own && vec_dot(contact->surface.normal, c->settings.up) < -OVERHEAD_SINE;
}

sf_collider *sf_collider_overhead(const sf_controller *c, const sf_contact *contact) {
  sf_object *object = is_overhead(c, contact) ? sf_world_find(c->object.world, contact->object) : NULL;
  return object != NULL && object->type == SF_DYNAMIC ? sf_as_collider(object) : NULL;
}

/* The mass that the last move hit from below: 0 for none, and infinite if any of it is not dynamic. */
static double mass_overhead(const sf_controller *c) {
  double mass = 0;
  for (int i = 0; i < c->contacts.count; i++) {
    if (is_overhead(c, &c->contacts.items[i])) {
      const sf_collider *collider = sf_collider_overhead(c, &c->contacts.items[i]);
      mass = sf_max(mass, collider != NULL ? collider->mass : HUGE_VAL);
    }
  }
  return mass;
}

/* It never goes past the request. Another face may have given the speed back, or this one never taken it. */
static vec3 give_back(vec3 velocity, vec3 requested, vec3 direction, double most) {
  return vec_add_scaled(velocity, direction,
                        sf_clamp(vec_dot(vec_sub(requested, velocity), direction), 0, most));
}

/* Gives back what these faces took from the rise, which is all of it if one was an edge (see move/brush.c).
 * What they took from walking is the business of pushing. */
static vec3 without_deflection(const sf_controller *c, vec3 velocity, vec3 requested) {
  vec3 up = c->settings.up;
  for (int i = 0; i < c->contacts.count; i++) {
    vec3 into = vec_negate(c->contacts.items[i].surface.normal);
    if (is_overhead(c, &c->contacts.items[i])) {
      double lost_rise = vec_dot(requested, up) * vec_dot(into, up);
      vec3 across = vec_flatten(into, up);
      velocity = give_back(velocity, requested, up, vec_dot(requested, up));
      velocity = give_back(velocity, requested, vec_unit(across), lost_rise * vec_length(across));
    }
  }
  return velocity;
}

/* Gravity has acted for the whole move, over a height that the body did not gain. That speed is given back
 * too, or a jump would be lower by one tick of its rise. */
static vec3 with_unspent_speed(const sf_controller *c, vec3 velocity, const sf_request *request, vec3 start) {
  vec3 up = c->settings.up;
  double speed = vec_dot(velocity, up), asked = vec_dot(request->displacement, up);
  double end_speed = vec_dot(vec_sub(request->end_velocity, request->boost), up);
  double pull = 2 * (asked / request->dt - end_speed) / request->dt;
  double missed = asked - vec_dot(vec_sub(sf_foot(c), start), up);
  bool has_unspent = speed > 0 && end_speed > 0 && pull > 0 && missed > 0;
  return has_unspent ? vec_add_scaled(velocity, up, sqrt(speed * speed + 2 * pull * missed) - speed)
                     : velocity;
}

void sf_keep_rising_under_colliders(sf_controller *c, const sf_request *request, vec3 start) {
  sf_controller_state *state = &c->state;
  /* Only a step of the world takes the speed away again, so this is done once for each step. */
  bool follows_step = !state->has_moved && c->scene->tick_length > 0;
  if (!follows_step || request->dt == 0 || sf_is_grounded(c) ||
      vec_dot(request->end_velocity, c->settings.up) <= 0) {
    return;
  }
  double mass = mass_overhead(c);
  if (mass > 0 && mass < HUGE_VAL) {
    vec3 velocity = without_deflection(c, state->velocity, request->end_velocity);
    state->velocity = with_unspent_speed(c, velocity, request, start);
    /* Policies end a jump at a ceiling. Under something light, the jump goes on. */
    state->surroundings.ceiling = mass <= c->settings.mass ? VEC_ZERO : state->surroundings.ceiling;
  }
}

double sf_speed_into_overhead(const sf_controller *c) {
  bool is_in_flight = c->state.has_velocity && !sf_is_grounded(c) && mass_overhead(c) > 0;
  vec3 velocity = vec_add(c->state.velocity, c->proxy.velocity_change);
  return is_in_flight ? sf_max(vec_dot(velocity, c->settings.up), 0) : 0;
}
