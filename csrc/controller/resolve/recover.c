#include "controller/resolve/recover.h"

#include "controller/commit.h"
#include "controller/move/ground.h"
#include "controller/move/velocity.h"
#include "controller/resolve/depenetrate.h"

void sf_crush(sf_controller *c, const sf_object *crusher, vec3 normal) {
  c->state.status = SF_CRUSHED;
  c->state.crusher = sf_ref_to(crusher);
  c->state.crush_normal = normal;
}

static bool touches_crusher(const sf_controller *c, sf_touches touches) {
  for (int i = 0; c->state.status == SF_CRUSHED && i < touches.count; i++) {
    if (sf_hit_object(&touches.items[i])->id == c->state.crusher.id) {
      return true;
    }
  }
  return false;
}

/* The deepest collider that has moved into the body, or has pushed it into something else. NULL if there is
 * none. */
static const sf_hit *find_new_crusher(const sf_body_query *query, sf_touches touches, bool was_pushed) {
  const sf_controller *c = query->c;
  const sf_hit *deepest = NULL;
  for (int i = 0; !c->state.is_newly_placed && i < touches.count; i++) {
    const sf_hit *touch = &touches.items[i];
    const sf_object *object = sf_hit_object(touch);
    if (object->group == SF_GROUP_MOVING && sf_object_has_moved(object) &&
        (sf_is_overlap(query, touch) || was_pushed) && (deepest == NULL || touch->at.gap < deepest->at.gap)) {
      deepest = touch;
    }
  }
  return deepest;
}

/* For a body that cannot get out of overlap. A new crusher is stored. */
static bool is_crushed(const sf_body_query *query, bool was_pushed, sf_hit_list *scratch) {
  sf_touches touches = sf_find_touches(query, sf_foot(query->c), query->tolerance, scratch);
  if (touches_crusher(query->c, touches)) {
    return true;
  }
  const sf_hit *crusher = find_new_crusher(query, touches, was_pushed);
  if (crusher != NULL) {
    sf_crush(query->c, sf_hit_object(crusher), crusher->at.normal);
  }
  return crusher != NULL;
}

static bool return_to_last_free_foot(const sf_body_query *query) {
  sf_controller *c = query->c;
  if (!c->state.has_last_free_foot ||
      !sf_has_room(query, query->body, sf_centre_at(query, c->state.last_free_foot))) {
    return false;
  }
  sf_commit_foot(c, c->state.last_free_foot, SF_BY_RECOVERY);
  c->object.previous_pose = c->object.state.pose;
  sf_clear_ground(c);
  return true;
}

static sf_status recover(const sf_body_query *query, bool was_pushed, sf_hit_list *scratch) {
  sf_controller *c = query->c;
  vec3 foot = sf_foot(c);
  if (sf_depenetrate(query, &foot, scratch)) {
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
    return SF_FREE;
  }
  if (is_crushed(query, was_pushed, scratch)) {
    /* Its last free position may be on the crusher's far side by now. */
    c->state.has_last_free_foot = false;
    return SF_CRUSHED;
  }
  return return_to_last_free_foot(query) ? SF_FREE : SF_STUCK;
}

/* A body on the ground keeps following it, at the same horizontal velocity. */
static void keep_ground(const sf_body_query *query, sf_stance *stance, sf_cause snap_cause,
                        sf_hit_list *scratch) {
  sf_controller *c = query->c;
  sf_controller_state *state = &c->state;
  sf_surface step_base = state->ground.step_base;
  sf_approach approach = {state->displacement[SF_BY_RECOVERY], &step_base};
  if (sf_find_ground(query, &approach, stance, scratch) ||
      sf_snap_down(query, &approach, 0, stance, scratch).has_landed) {
    if (!vec_equal(stance->ground.normal, state->ground.normal)) {
      vec3 horizontal = vec_flatten(state->velocity, query->up);
      vec3 off_ground =
          vec_sub(state->velocity, sf_follow_plane(horizontal, state->ground.normal, query->up));
      state->velocity = vec_add(sf_follow_plane(horizontal, stance->ground.normal, query->up), off_ground);
    }
    sf_commit_foot(c, stance->foot, snap_cause);
  }
  sf_commit_ground(c, stance);
}

/* Ground that has pushed a body that is flying along with it has only moved first. The body's own move in
 * this tick decides whether it lands. */
static bool is_flying_along(const sf_controller *c) {
  return sf_was_pushed_ahead(c, c->state.ground.object) &&
         vec_dot(c->state.velocity, c->state.ground_velocity) > 0;
}

/* A body in the air lands on what it touches, unless it is rising away from it. */
static void land_if_touching(const sf_body_query *query, sf_stance *stance, sf_hit_list *scratch) {
  sf_controller *c = query->c;
  sf_controller_state *state = &c->state;
  vec3 old_ground_velocity = state->ground_velocity, up = query->up;
  sf_find_ground(query, &(sf_approach){vec_flatten(state->velocity, up), NULL}, stance, scratch);
  sf_commit_ground(c, stance);
  if (!sf_stands(stance)) {
    return;
  }
  /* A body that has just been put down is at rest on whatever it is put on. */
  bool is_put_down = state->is_newly_placed && vec_is_zero(state->velocity);
  vec3 relative = is_put_down ? VEC_ZERO : vec_sub(state->velocity, state->ground_velocity);
  if (state->takeoff != SF_TAKEOFF_NONE || sf_rises_from(relative, stance->ground.normal, up) ||
      is_flying_along(c)) {
    sf_clear_ground(c);
    state->ground_velocity = old_ground_velocity;
  } else {
    state->impact_speed = sf_max(-vec_dot(relative, stance->ground.normal), 0);
    state->velocity = sf_follow_plane(vec_flatten(relative, up), stance->ground.normal, up);
  }
}

void sf_settle(sf_controller *c, sf_tick_notes notes, sf_scratch *scratch) {
  sf_body_query query;
  sf_begin_query(&query, c);
  c->state.status = recover(&query, notes.was_pushed, &scratch->touches);
  if (c->state.status == SF_FREE) {
    c->state.crusher = sf_ref_to(NULL);
    sf_stance stance = {.foot = sf_foot(c)};
    if (sf_is_grounded(c)) {
      keep_ground(&query, &stance, notes.has_carry ? SF_BY_CARRY : SF_BY_RECOVERY, &scratch->touches);
    } else {
      land_if_touching(&query, &stance, &scratch->touches);
    }
  }
  c->state.is_newly_placed = false;
}
