#include "controller/move/velocity.h"

#include "controller/move/air.h"
#include "controller/move/ground.h"
#include "controller/move/walk.h"

/* On a slope, the last move's velocity includes the climb, and a game feeds that into the next request.
 * Asking for that much height again is not a take-off, even if the walker has turned round meanwhile. */
bool sf_takes_off(const sf_controller *c, const sf_request *request) {
  const sf_controller_state *state = &c->state;
  vec3 up = c->settings.up;
  if (!sf_rises_from(request->displacement, state->ground.normal, up)) {
    return false;
  }
  double climb = vec_dot(sf_follow_plane(vec_flatten(state->velocity, up), state->ground.normal, up), up);
  return sf_rises_from(vec_add_scaled(request->displacement, up, -sf_max(climb, 0) * request->dt), up, up);
}

static bool is_pusher(const sf_controller *c, const sf_contact *contact) {
  const sf_object *object = sf_world_find(c->object.world, contact->object);
  return object != NULL && object->type == SF_KINEMATIC && sf_object_has_moved(object);
}

bool sf_was_pushed_ahead(const sf_controller *c, sf_ref object) {
  for (int i = 0; !c->state.has_moved && i < c->contacts.count; i++) {
    if (c->contacts.items[i].object.id == object.id && is_pusher(c, &c->contacts.items[i])) {
      return true;
    }
  }
  return false;
}

vec3 sf_displacement_after_push(const sf_controller *c, const sf_request *request) {
  const sf_controller_state *state = &c->state;
  vec3 displacement = request->displacement;
  /* The velocity of a body that is on the ground, or has just left it, is relative to that ground. */
  if (sf_is_grounded(c) || state->takeoff == SF_TAKEOFF_FROM_GROUND || !request->has_velocity ||
      state->has_moved) {
    return displacement;
  }
  vec3 push = state->displacement[SF_BY_RECOVERY];
  for (int i = 0; i < c->contacts.count; i++) {
    vec3 normal = c->contacts.items[i].surface.normal;
    double pushed = is_pusher(c, &c->contacts.items[i]) ? sf_max(vec_dot(push, normal), 0) : 0;
    displacement = vec_add_scaled(displacement, normal, -sf_clamp(vec_dot(displacement, normal), 0, pushed));
    push = vec_add_scaled(push, normal, -pushed);
  }
  return displacement;
}

/* The upward speed that a request starts with, apart from what it passes on of the last move's. */
static double own_upward_speed(const sf_controller *c, const sf_request *request) {
  double asked = vec_dot(request->start_velocity, c->settings.up),
         last = vec_dot(c->state.velocity, c->settings.up);
  return asked - sf_clamp(asked, sf_min(last, 0), sf_max(last, 0));
}

double sf_own_fall(const sf_controller *c, const sf_request *request, double fraction) {
  if (!request->has_velocity) {
    return -vec_dot(request->displacement, c->settings.up) * fraction;
  }
  double time = request->dt * fraction, pull = vec_dot(request->acceleration, c->settings.up);
  return sf_max(-(own_upward_speed(c, request) + pull * time / 2) * time, 0);
}

vec3 sf_clip_end_velocity(const sf_move *move, const sf_request *request) {
  vec3 up = move->query->up;
  if (move->stage == SF_MOVE_IN_AIR) {
    return sf_clip_velocity_in_air(move, request->end_velocity);
  }
  vec3 horizontal = move->stage == SF_MOVE_HELD
                        ? VEC_ZERO
                        : sf_clip_on_ground(move, vec_flatten(request->end_velocity, up), SF_CLIP_VELOCITY);
  if (sf_stands(&move->stance)) {
    return sf_follow_plane(horizontal, move->stance.ground.normal, up);
  }
  /* It has walked off an edge, and has been falling since. */
  vec3 gained = vec_add_scaled(request->boost, request->acceleration, request->dt * move->air_fraction);
  double own = sf_min(own_upward_speed(move->query->c, request) + vec_dot(gained, up), 0);
  return vec_add_scaled(horizontal, up, move->exit_climb * vec_length(horizontal) + own);
}

void sf_store_landing_velocity(sf_controller *c, const sf_request *request, vec3 clipped, vec3 old_frame) {
  sf_controller_state *state = &c->state;
  vec3 to_new_frame = vec_sub(old_frame, state->ground_velocity), normal = state->ground.normal,
       up = c->settings.up;
  state->impact_speed = sf_max(-vec_dot(vec_add(request->end_velocity, to_new_frame), normal), 0);
  state->velocity = sf_follow_plane(vec_flatten(vec_add(clipped, to_new_frame), up), normal, up);
}

/* Following the ground removes an upward boost. It is put back, so that the next move takes off. */
void sf_store_velocity(sf_controller *c, const sf_request *request, vec3 clipped) {
  vec3 up = c->settings.up;
  c->state.velocity =
      sf_is_grounded(c) ? vec_add_scaled(clipped, up, sf_max(vec_dot(request->boost, up), 0)) : clipped;
}
