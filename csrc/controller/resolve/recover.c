#include "controller/resolve/recover.h"

#include "controller/commit.h"
#include "controller/move/flat_foot.h"
#include "controller/move/ground.h"
#include "controller/move/velocity.h"
#include "controller/resolve/depenetrate.h"
#include "controller/smoothing.h"

/* In one settling, a crushed body moves at most this many radii toward a place that has room for it. */
#define MAX_RELEASE_RADII 0.5

void sf_crush(sf_controller *c, const sf_object *crusher, vec3 normal) {
  c->state.status = SF_CRUSHED;
  c->state.crusher = sf_ref_to(crusher);
  c->state.crush_normal = normal;
  /* Its last free position may be on the crusher's far side by now. */
  c->state.has_last_free_foot = false;
}

/* ---- Who is squeezing the body ---- */

/* The collider that presses on the body through this touch, or NULL. One that only touches the body counts if
 * the body was pushed in this tick. */
static const sf_object *find_presser(const sf_body_query *query, const sf_hit *touch, bool was_pushed) {
  sf_object *object = sf_hit_object(touch);
  bool is_overlap = sf_is_overlap(query, touch);
  if (object->type != SF_CONTROLLER) {
    bool is_mover = object->group == SF_GROUP_MOVING && sf_object_has_moved(object);
    return is_mover && (is_overlap || was_pushed) ? object : NULL;
  }
  const sf_controller *other = sf_as_controller(object);
  sf_ref behind = other->state.status == SF_CRUSHED ? other->state.crusher : other->tick.pusher;
  return is_overlap ? sf_world_find(object->world, behind) : NULL;
}

typedef struct pressure {
  bool is_pinched;          /* motion has caused the overlap, and not a placement */
  bool keeps_crusher;       /* the body is crushed already, and its crusher or another body still holds it */
  const sf_object *crusher; /* the collider to blame if the body cannot give way, or NULL */
  vec3 normal;              /* of the touch with that collider, or zero if it presses through other bodies */
  vec3 crusher_side;        /* the normal of the touch with the crusher that it has already, or zero */
} pressure;

static pressure find_pressure(const sf_body_query *query, bool was_pushed, sf_hit_list *scratch) {
  const sf_controller_state *state = &query->c->state;
  sf_touches touches = sf_find_touches(query, sf_foot(query->c), query->tolerance, scratch);
  pressure found = {.is_pinched = was_pushed};
  double least_gap = HUGE_VAL, least_crusher_gap = HUGE_VAL;
  for (int i = 0; i < touches.count; i++) {
    const sf_hit *touch = &touches.items[i];
    sf_object *object = sf_hit_object(touch);
    const sf_object *presser = find_presser(query, touch, was_pushed);
    bool is_in_body = object->type == SF_CONTROLLER && sf_is_overlap(query, touch);
    bool is_crusher = object->id == state->crusher.id;
    found.keeps_crusher |= state->status == SF_CRUSHED && (is_crusher || is_in_body);
    found.is_pinched |=
        presser != NULL || (is_in_body && sf_as_controller(object)->state.status == SF_CRUSHED);
    if (presser != NULL && touch->at.gap < least_gap) {
      least_gap = touch->at.gap;
      found.crusher = presser;
      found.normal = presser == object ? touch->at.normal : VEC_ZERO;
    }
    if (is_crusher && touch->at.gap < least_crusher_gap) {
      least_crusher_gap = touch->at.gap;
      found.crusher_side = touch->at.normal;
    }
  }
  return found;
}

/* For when no moving collider presses on the body now. The blame goes to the one that pushed it here, or else
 * to the ground that carried it here, or else to what it overlaps. */
static const sf_object *find_cause(const sf_controller *c, sf_tick_notes notes, const sf_object *overlapped) {
  const sf_object *pusher = sf_world_find(c->object.world, notes.pusher);
  const sf_object *carrier = notes.has_carry ? sf_ground_object(c) : NULL;
  return pusher != NULL ? pusher : carrier != NULL ? carrier : overlapped;
}

/* A body that is crushed by way of other bodies has a side of its crusher only once that reaches it. */
static void update_crush_side(sf_controller_state *state, vec3 side_now) {
  if (vec_is_zero(side_now) || vec_is_zero(state->crush_normal)) {
    state->crush_normal = side_now;
  }
}

/* ---- Getting out ---- */

static bool is_not_a_free_body(const sf_body_query *query, const sf_object *object) {
  (void)query;
  return object->type != SF_CONTROLLER || ((const sf_controller *)object)->state.status != SF_FREE;
}

/* A crusher may be far into the body by the time that there is room. The body then needs a few ticks to come
 * out. Returns whether it is out. */
static bool come_out_to(sf_controller *c, vec3 foot) {
  sf_body_query query;
  sf_begin_query(&query, c);
  vec3 shift = vec_sub(foot, sf_foot(c));
  double stride = MAX_RELEASE_RADII * query.size;
  if (vec_length(shift) <= stride) {
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
    return true;
  }
  sf_pass_through(&query, is_not_a_free_body, NULL);
  shift = vec_scale(vec_unit(shift), stride);
  sf_hit hit;
  double fraction = sf_sweep_body(&query, SF_SWEEP_PUSH, sf_foot(c), shift, &hit) ? hit.fraction : 1;
  sf_commit_foot(c, vec_add_scaled(sf_foot(c), shift, fraction), SF_BY_RECOVERY);
  return false;
}

/* A pinched body gives way by what the squeeze needs, or stays where it is. */
static sf_status recover_from_pinch(const sf_body_query *query, const pressure *squeeze, double max_distance,
                                    sf_hit_list *scratch) {
  sf_controller *c = query->c;
  vec3 foot = sf_foot(c);
  query->filter.world->stats.recoveries++;
  if (sf_depenetrate_within(query, max_distance, &foot, scratch)) {
    if (c->state.status == SF_CRUSHED) {
      return come_out_to(c, foot) ? SF_FREE : SF_CRUSHED;
    }
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
    return SF_FREE;
  }
  if (!squeeze->keeps_crusher) {
    sf_crush(c, squeeze->crusher, squeeze->normal);
  }
  return SF_CRUSHED;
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

/* A body that was placed in overlap, or had something placed on it, goes as far as it must. */
static sf_status recover_from_placement(const sf_body_query *query, const pressure *squeeze,
                                        sf_hit_list *scratch) {
  sf_controller *c = query->c;
  vec3 foot = sf_foot(c);
  if (sf_depenetrate(query, &foot, scratch)) {
    /* It remembers its crusher until it is free, even if it has been stuck since. */
    bool was_crushed = c->state.status == SF_CRUSHED || c->state.crusher.id != 0;
    if (was_crushed && !c->state.is_newly_placed) {
      return come_out_to(c, foot) ? SF_FREE : c->state.status;
    }
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
    return SF_FREE;
  }
  if (squeeze->crusher != NULL && !c->state.is_newly_placed) {
    sf_crush(c, squeeze->crusher, squeeze->normal);
    return SF_CRUSHED;
  }
  return return_to_last_free_foot(query) ? SF_FREE : SF_STUCK;
}

static sf_status recover(const sf_body_query *query, sf_tick_notes notes, sf_hit_list *scratch) {
  sf_controller_state *state = &query->c->state;
  sf_touches overlaps = sf_find_pinches(query, scratch);
  if (overlaps.count == 0) {
    return SF_FREE;
  }
  double max_distance = sf_max_squeeze(overlaps);
  const sf_object *deepest = sf_hit_object(&overlaps.items[0]);
  pressure squeeze = find_pressure(query, notes.was_pushed, scratch);
  bool is_placed = state->is_newly_placed || state->status == SF_STUCK;
  if (squeeze.keeps_crusher || (squeeze.is_pinched && !is_placed)) {
    squeeze.crusher = squeeze.crusher != NULL ? squeeze.crusher : find_cause(query->c, notes, deepest);
    update_crush_side(state, squeeze.crusher_side);
    return recover_from_pinch(query, &squeeze, max_distance, scratch);
  }
  return recover_from_placement(query, &squeeze, scratch);
}

/* ---- Finding the ground again ---- */

void sf_follow_ground(sf_controller *c, const sf_stance *stance, sf_cause cause) {
  sf_controller_state *state = &c->state;
  vec3 up = c->settings.up;
  if (sf_stands(stance) && !vec_equal(stance->ground.normal, state->ground.normal)) {
    vec3 horizontal = vec_flatten(state->velocity, up);
    vec3 off_ground = vec_sub(state->velocity, sf_follow_plane(horizontal, state->ground.normal, up));
    state->velocity = vec_add(sf_follow_plane(horizontal, stance->ground.normal, up), off_ground);
  }
  sf_commit_foot(c, stance->foot, cause);
  sf_commit_ground(c, stance);
}

/* The height of a flat foot depends a little on the way by which it came. Finding it again must not move a
 * body that nothing has touched. */
static bool has_same_flat_stance(const sf_body_query *query, const sf_stance *found) {
  const sf_controller *c = query->c;
  return sf_has_flat_foot(query) && found->ground.object.id == c->state.ground.object.id &&
         sf_ground_object(c)->type == SF_STATIC && c->state.has_last_free_foot &&
         vec_equal(sf_foot(c), c->state.last_free_foot);
}

static void keep_ground(const sf_body_query *query, sf_stance *stance, sf_cause snap_cause,
                        sf_hit_list *scratch) {
  sf_controller *c = query->c;
  sf_surface step_base = c->state.ground.step_base;
  sf_approach approach = {c->state.displacement[SF_BY_RECOVERY], &step_base};
  if (!sf_find_ground(query, &approach, stance, scratch)) {
    sf_snap_down(query, &approach, 0, stance, scratch);
    if (has_same_flat_stance(query, stance)) {
      stance->foot = sf_foot(c);
      stance->ground = c->state.ground;
    }
  }
  sf_ease_change_of_ground(c, stance);
  sf_follow_ground(c, stance, snap_cause);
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
  c->state.status = recover(&query, notes, &scratch->touches);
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
