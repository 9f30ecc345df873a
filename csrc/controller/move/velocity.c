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

vec3 sf_clip_end_velocity(const sf_move *move, vec3 requested) {
  vec3 up = move->query->up;
  if (move->stage == SF_MOVE_IN_AIR) {
    return sf_clip_in_air(move, requested, SF_CLIP_VELOCITY);
  }
  vec3 horizontal = move->stage == SF_MOVE_HELD
                        ? VEC_ZERO
                        : sf_clip_on_ground(move, vec_flatten(requested, up), SF_CLIP_VELOCITY);
  if (sf_stands(&move->stance)) {
    return sf_follow_plane(horizontal, move->stance.ground.normal, up);
  }
  /* It has walked off an edge. It rises no faster than the floor did, and no faster than it asked to. */
  double climb = vec_dot(sf_follow_plane(horizontal, move->floor, up), up);
  return vec_add_scaled(horizontal, up, sf_min(sf_max(climb, 0), vec_dot(requested, up)));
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
