/* A body that is pushed into steps aside if there is room. If there is none, it goes the same way as the body
 * that pushes it, and pushes the next ones in turn. So a crowd in the open moves no faster than its pusher,
 * and a push does not grow as it passes from body to body. */
#include "controller/resolve/crowd.h"

#include "controller/commit.h"
#include "controller/events.h"
#include "controller/resolve/depenetrate.h"
#include "controller/resolve/push_solver.h"

/* No body of a crowd gives way by more than this many times the push that reached the crowd. */
#define MAX_GIVE_WAY_RATIO 2.0
/* Bodies that are pushed from two sides would pass the push back and forth for ever. */
enum { MAX_GIVE_WAY_COUNT = 32 };

/* In one tick, a body in a pile moves at most this many radii. It aims this many radii past its overlaps. */
#define PILE_STRIDE_RADII 0.25
#define PILE_MARGIN_RADII 0.02

/* The bodies that have yet to push their neighbours. */
typedef struct queue {
  sf_controller *first, *last;
} queue;

static bool is_queued(const queue *q, const sf_controller *c) {
  return c == q->last || c->next_in_queue != NULL;
}

static void enqueue(queue *q, sf_controller *c) {
  if (!is_queued(q, c)) {
    *(q->last != NULL ? &q->last->next_in_queue : &q->first) = c;
    q->last = c;
  }
}

static sf_controller *dequeue(queue *q) {
  sf_controller *c = q->first;
  q->first = c->next_in_queue;
  q->last = q->first != NULL ? q->last : NULL;
  c->next_in_queue = NULL;
  return c;
}

/* ---- Giving way ---- */

/* How the pusher has moved in this tick, as seen from the other body's ground. */
static vec3 push_on(const sf_controller *c, const sf_controller *pusher) {
  return vec_sub(sf_total_displacement(pusher), c->state.displacement[SF_BY_CARRY]);
}

/* The normal from the pusher to the body when the tick began. A deep overlap no longer shows the side. */
static vec3 side_before_push(const sf_controller *c, const sf_controller *pusher) {
  sf_convex shape = pusher->part.convex;
  shape.origin = vec_add(pusher->object.previous_pose.position, pusher->to_centre);
  return sf_separate(&c->part.convex, vec_add(c->object.previous_pose.position, c->to_centre), &shape).normal;
}

/* Moves the body, unless that would take it further in this tick than the push can explain. */
static bool move_within_limit(sf_controller *c, vec3 foot, double limit) {
  vec3 so_far = c->state.displacement[SF_BY_RECOVERY];
  if (vec_length(vec_add(so_far, vec_sub(foot, sf_foot(c)))) > sf_max(limit, vec_length(so_far))) {
    return false;
  }
  sf_commit_foot(c, foot, SF_BY_RECOVERY);
  return true;
}

static bool is_any_body(const sf_body_query *query, const sf_object *object) {
  (void)query;
  return object->type == SF_CONTROLLER;
}

static bool is_other_free_body(const sf_body_query *query, const sf_object *object) {
  return object->type == SF_CONTROLLER && object != query->passes_context &&
         ((const sf_controller *)object)->state.status == SF_FREE;
}

/* Depenetrates the body. It may pass through bodies, which must then give way to it. */
static bool step_aside(sf_controller *c, const sf_controller *pusher, sf_passes_through *passes_through,
                       sf_hit_list *scratch) {
  sf_body_query query;
  sf_begin_query(&query, c);
  sf_pass_through(&query, passes_through, pusher);
  vec3 foot = sf_foot(c);
  /* In a deep overlap, the nearest way out may be on the pusher's far side. */
  double limit = sf_min(pusher->tick.max_give_way, query.size / 2);
  return sf_depenetrate_within(&query, limit, &foot, scratch) &&
         move_within_limit(c, foot, pusher->tick.max_give_way);
}

static vec3 slide_toward(const sf_body_query *query, vec3 goal) {
  sf_push_problem problem = {query, SF_SWEEP_PUSH, .end_fraction = 1, .foot = sf_foot(query->c),
                             .goal = goal};
  return sf_solve_push(&problem).foot;
}

/* Moves the body the way that its pusher goes, until it is clear or the level stops it. */
static void go_along(sf_controller *c, sf_controller *pusher, vec3 side) {
  sf_body_query query;
  sf_begin_query(&query, c);
  sf_pass_through(&query, is_any_body, NULL);
  vec3 push = push_on(c, pusher);
  /* A pusher that climbs a step does not lift the body beside it. */
  bool is_beside = fabs(vec_dot(side, query.up)) < vec_length(vec_flatten(side, query.up));
  vec3 direction = vec_unit(is_beside ? vec_flatten(push, query.up) : push);
  vec3 goal = vec_add_scaled(sf_foot(c), direction, sf_distance_to_clear(&query, &pusher->object, direction));
  if (vec_length(vec_sub(goal, sf_foot(c))) <= pusher->tick.max_give_way) {
    move_within_limit(c, slide_toward(&query, goal), pusher->tick.max_give_way);
  }
}

/* Returns whether the body may still overlap others. It then pushes them, and that may include its pusher. */
static bool give_way(const queue *pushers, sf_controller *c, sf_controller *pusher, sf_hit_list *scratch) {
  vec3 side = side_before_push(c, pusher);
  bool is_ahead = vec_dot(side, push_on(c, pusher)) > 0;
  /* A body that is behind this pusher, and has yet to push, will move the pusher instead. */
  if ((!is_ahead && is_queued(pushers, c)) || c->tick.give_way_count++ >= MAX_GIVE_WAY_COUNT) {
    return false;
  }
  c->tick.was_pushed = c->tick.needs_settling = true;
  c->tick.pusher = c->tick.pusher.id != 0 ? c->tick.pusher : pusher->tick.pusher;
  c->tick.max_give_way = sf_max(c->tick.max_give_way, pusher->tick.max_give_way);
  if (step_aside(c, pusher, NULL, scratch)) {
    return false;
  }
  if (is_ahead) {
    go_along(c, pusher, side);
  }
  /* A slanted wall may have turned it aside before it was clear. */
  step_aside(c, pusher, is_other_free_body, scratch);
  return true;
}

/* ---- Piles of crushed bodies ---- */

/* Zero if a collider holds the body, or nothing does. */
static vec3 way_out_of_pile(const sf_body_query *query, sf_hit_list *scratch) {
  sf_touches overlaps = sf_find_pinches(query, scratch);
  double margin = PILE_MARGIN_RADII * query->size;
  /* Without this nudge, a straight row between two walls would never buckle. */
  vec3 away = vec_scale(sf_own_direction(query, 0), overlaps.count > 0 ? margin / 2 : 0);
  for (int i = 0; i < overlaps.count; i++) {
    const sf_hit *overlap = &overlaps.items[i];
    if (sf_hit_object(overlap)->type != SF_CONTROLLER) {
      return VEC_ZERO;
    }
    /* The other body goes the other half. */
    away = vec_add_scaled(away, overlap->at.normal, margin - overlap->at.gap / 2);
  }
  away = vec_flatten(away, query->up);
  return vec_scale(vec_unit(away), sf_min(vec_length(away), PILE_STRIDE_RADII * query->size));
}

static bool is_crusher_closing_in(const sf_controller *c) {
  const sf_object *crusher = sf_world_find(c->object.world, c->state.crusher);
  return crusher != NULL && sf_object_has_moved(crusher) &&
         vec_dot(crusher->velocity, vec_sub(sf_foot(c), crusher->state.pose.position)) > 0;
}

/* A crushed body that only other bodies hold moves a little away from them, and pushes those that are in its
 * way. So a pile comes apart once its crusher leaves room. */
static void ease_out_of_pile(sf_controller *c, sf_hit_list *scratch) {
  sf_body_query query;
  sf_begin_query(&query, c);
  vec3 shift = way_out_of_pile(&query, scratch);
  if (!vec_is_zero(shift)) {
    sf_pass_through(&query, is_any_body, NULL);
    sf_commit_foot(c, slide_toward(&query, vec_add(sf_foot(c), shift)), SF_BY_RECOVERY);
    c->tick.was_pushed = true;
    c->tick.pusher = c->state.crusher;
  }
}

/* ---- Passing the push on ---- */

typedef struct neighbour_search {
  const sf_controller *pusher;
  sf_ref_list *neighbours;
} neighbour_search;

static void add_neighbour(void *context, const sf_hit *touch) {
  const neighbour_search *search = context;
  sf_controller *other = sf_as_controller(sf_hit_object(touch));
  if (other->state.status == SF_FREE) {
    vec3 normal = vec_negate(touch->at.normal);
    sf_report_contact(other, &(sf_contact){.object = sf_ref_to(&search->pusher->object),
                                           .triangle = SF_NO_TRIANGLE,
                                           .surface = {touch->at.point, normal},
                                           .motion = vec_scale(normal, touch->at.gap)});
    other->object.world->out_of_memory |= !sf_ref_list_append(search->neighbours, &other->object);
  }
}

/* Lists by id the free controllers that the body overlaps, and reports the contact to each. */
static void find_neighbours(sf_controller *c, sf_ref_list *neighbours) {
  sf_body_query query;
  sf_begin_query(&query, c);
  query.filter.groups = SF_BIT(SF_GROUP_CONTROLLERS);
  neighbours->count = 0;
  sf_visit_touching(&query.filter, query.body, query.body->origin, -query.tolerance, add_neighbour,
                    &(neighbour_search){c, neighbours});
  sf_ref_list_sort(neighbours);
}

/* The push that starts a chain is the body's own, or the carry that a wall kept from it. */
static double first_push_length(const sf_controller *c) {
  const sf_controller_state *state = &c->state;
  double carry = c->tick.has_carry ? vec_length(state->ground_velocity) * state->tick_length : 0;
  return vec_length(state->displacement[SF_BY_RECOVERY]) +
         sf_max(carry, vec_length(state->displacement[SF_BY_CARRY]));
}

/* A breadth-first search. A body that is pushed further joins the queue again. */
void sf_push_crowds(sf_world *world, sf_scratch *scratch) {
  queue pushers = {NULL, NULL};
  for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
    if (c->state.status == SF_CRUSHED && !c->tick.was_pushed && !is_crusher_closing_in(c)) {
      ease_out_of_pile(c, &scratch->touches);
    }
    /* Two riders are carried through each other, and their grounds may have brought them together. */
    bool was_carried = c->tick.has_carry && !vec_is_zero(c->state.displacement[SF_BY_CARRY]);
    if (c->tick.was_pushed || was_carried) {
      c->tick.max_give_way = MAX_GIVE_WAY_RATIO * first_push_length(c);
      enqueue(&pushers, c);
    }
  }
  sf_ref_list *neighbours = &scratch->objects;
  while (pushers.first != NULL) {
    sf_controller *pusher = dequeue(&pushers);
    find_neighbours(pusher, neighbours);
    for (int i = 0; i < neighbours->count; i++) {
      sf_controller *other = sf_as_controller(sf_world_find(world, neighbours->items[i]));
      if (give_way(&pushers, other, pusher, &scratch->touches)) {
        enqueue(&pushers, other);
      }
    }
  }
}
