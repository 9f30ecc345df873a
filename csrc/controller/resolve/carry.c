#include "controller/resolve/carry.h"

#include "controller/commit.h"
#include "controller/resolve/push_solver.h"
#include "controller/resolve/recover.h"

/* A pusher's turn is followed in stretches of at most this angle, and at most this many. */
#define LONGEST_TURN 0.1
enum { MAX_STRETCHES = 256 };

bool sf_may_be_carried(const sf_controller *c) {
  const sf_object *ground = sf_ground_object(c);
  return ground != NULL && ground->type != SF_CONTROLLER &&
         (ground->type != SF_STATIC || !vec_is_zero(ground->state.surface_velocity));
}

/* ---- Pushing ---- */

static void note_pusher(void *context, sf_part *part) {
  sf_controller *c = context;
  const sf_object *object = part->owner;
  bool is_carrier = c->stepping.has_carry && object->id == c->state.ground.object.id;
  if (!is_carrier && sf_object_has_moved(object) && sf_objects_collide(&c->object, object) &&
      bounds_touch(&part->swept, &c->part.bounds) && !sf_ref_list_append(&c->scene->nearby, object)) {
    c->object.world->out_of_memory = true;
  }
}

/* Other controllers may not have been pushed or carried yet. They are sorted out when all have been. */
static bool passes_while_pushed(const sf_probe *probe, const sf_object *object) {
  const sf_controller *c = probe->c;
  return object->type == SF_CONTROLLER || sf_ref_list_has(&c->scene->nearby, sf_ref_to(object)) ||
         (c->stepping.has_carry && object->id == c->state.ground.object.id);
}

static int count_stretches(const sf_scene *scene) {
  double angle = 0;
  for (int i = 0; i < scene->nearby.count; i++) {
    angle = sf_max(angle, vec_length(sf_world_find(&scene->world, scene->nearby.items[i])->turn));
  }
  return (int)sf_clamp(ceil(angle / LONGEST_TURN), 1, MAX_STRETCHES);
}

static bool push(sf_controller *c) {
  sf_ref_list *pushers = &c->scene->nearby;
  pushers->count = 0;
  sf_world_visit(c->object.world, SF_BIT(SF_GROUP_MOVING), c->object.state.mask,
                 &(bc_region){c->part.bounds, VEC_ZERO}, note_pusher, c);
  if (pushers->count == 0) {
    return true;
  }
  sf_ref_list_sort(pushers);
  sf_probe probe;
  sf_probe_begin(&probe, c);
  sf_probe_pass_through(&probe, passes_while_pushed);
  sf_shove shove = {&probe, SF_PHASE_PUSH, pushers->items, pushers->count, .foot = sf_foot(c)};
  int stretches = count_stretches(c->scene);
  bool has_room = true;
  for (int i = 0; i < stretches && has_room; i++) {
    shove.from_fraction = (double)i / stretches;
    shove.to_fraction = (double)(i + 1) / stretches;
    shove.goal = shove.foot;
    has_room = sf_shove_solve(&shove);
  }
  sf_commit_foot(c, shove.foot, SF_BY_RECOVERY);
  return has_room;
}

/* ---- Carrying ---- */

static bool passes_while_carried(const sf_probe *probe, const sf_object *object) {
  return object->id == probe->c->state.ground.object.id ||
         (object->type == SF_CONTROLLER && ((const sf_controller *)object)->stepping.has_carry);
}

/* The foot's own point of the ground, raised or lowered as far as an upright body needs on a new tilt. */
static vec3 carried_foot(const sf_controller *c, const sf_object *ground, quat turn) {
  const sf_controller_state *state = &c->state;
  if (ground->type == SF_STATIC || (ground->type != SF_CONTROLLER && !sf_object_has_moved(ground))) {
    return state->foot_attached;
  }
  vec3 foot = pose_to_world(&ground->state.pose, state->foot_on_ground), up = c->settings.up;
  vec3 before = state->ground.contact.normal, after = quat_rotate(turn, before);
  if (!vec_equal(before, after) && vec_dot(after, up) >= c->slope_cosine) {
    const sf_convex *body = &c->part.convex;
    double sunk_before = sf_body_reach(body, before) - vec_dot(c->to_centre, before);
    double sunk_after = sf_body_reach(body, after) - vec_dot(c->to_centre, after);
    foot = vec_add_scaled(foot, up, (sunk_after - sunk_before) / vec_dot(after, up));
  }
  return foot;
}

/* What is remembered about the ground goes with it. */
static void turn_with_ground(sf_controller *c, const sf_object *ground, vec3 shift) {
  sf_controller_state *state = &c->state;
  vec3 up = c->settings.up;
  state->ground_turn = vec_dot(ground->turn, up);
  quat about_up = state->ground_turn != 0 ? quat_from_turn(vec_scale(up, state->ground_turn)) : QUAT_IDENTITY;
  sf_surface *step_base = &state->ground.step_base;
  vec3 from_foot = quat_rotate(about_up, vec_sub(step_base->point, state->foot_attached));
  step_base->point = vec_add(vec_add(state->foot_attached, shift), from_foot);
  step_base->normal = quat_rotate(about_up, step_base->normal);
  state->ground.normal = quat_rotate(about_up, state->ground.normal);
  state->velocity = quat_rotate(about_up, state->velocity);
}

static void carry(sf_controller *c, sf_object *ground, double dt) {
  vec3 carried = carried_foot(c, ground, quat_from_turn(ground->turn));
  vec3 goal = vec_add_scaled(carried, ground->state.surface_velocity, dt);
  /* What a push has done across the carry stays done; the rest of the way is still to go. */
  vec3 way = vec_sub(goal, c->state.foot_attached), pushed = vec_sub(sf_foot(c), c->state.foot_attached);
  turn_with_ground(c, ground, way);
  if (vec_is_zero(way)) {
    return;
  }
  sf_probe probe;
  sf_probe_begin(&probe, c);
  sf_probe_pass_through(&probe, passes_while_carried);
  sf_shove shove = {&probe, SF_PHASE_CARRY, &c->state.ground.object, 1, 0, 1, sf_foot(c), goal, &carried};
  if (!vec_is_zero(pushed)) {
    vec3 direction = vec_unit(pushed);
    shove.goal =
        vec_add_scaled(goal, direction, sf_max(vec_length(pushed) - sf_max(vec_dot(way, direction), 0), 0));
  }
  sf_shove_solve(&shove);
  sf_commit_foot(c, shove.foot, SF_BY_CARRY);
  c->state.is_disturbed = true;
}

static bool is_carrying(sf_controller *c, sf_object *ground) {
  sf_probe probe;
  sf_probe_begin(&probe, c);
  return sf_probe_ride(&probe, ground) == SF_RIDE_CARRY;
}

void sf_push_and_carry(sf_controller *c, double dt) {
  sf_object *ground = sf_ground_object(c);
  c->stepping.has_carry = c->stepping.has_carry && is_carrying(c, ground);
  if (push(c) && c->stepping.has_carry) {
    carry(c, ground, dt);
  }
}

/* False if the head has not moved. */
static bool carry_rider(sf_controller *rider, sf_object *head) {
  vec3 attached = pose_to_world(&head->state.pose, rider->state.foot_on_ground);
  if (rider->state.status != SF_FREE || vec_largest(vec_sub(attached, rider->state.foot_attached)) <=
                                            sf_refine_tolerance(&rider->part.convex, attached)) {
    return false;
  }
  bool was_pushed = rider->stepping.was_pushed;
  if (is_carrying(rider, head)) {
    carry(rider, head, 0);
  }
  sf_settle(rider);
  rider->stepping.was_pushed = was_pushed;
  return true;
}

/* A queue, not recursion: a tower of riders may be any height. */
void sf_carry_any_riders(sf_controller *c) {
  sf_controller *last = c;
  for (sf_controller *carrier = c; carrier != NULL; carrier = carrier->stepping.next_in_queue) {
    sf_object *head = &carrier->object,
              *first = head->first_rider != NULL ? head->world->first[SF_CONTROLLER] : NULL;
    /* By id, since the order of the list of riders depends on history. */
    for (sf_object *other = first; other != NULL; other = other->next) {
      sf_controller *rider = sf_as_controller(other);
      bool is_queued = rider == last || rider->stepping.next_in_queue != NULL;
      if (rider->state.ground.object.id == head->id && !is_queued && carry_rider(rider, head)) {
        last = last->stepping.next_in_queue = rider;
      }
    }
  }
  while (c != NULL) {
    sf_controller *next = c->stepping.next_in_queue;
    c->stepping.next_in_queue = NULL;
    c = next;
  }
}
