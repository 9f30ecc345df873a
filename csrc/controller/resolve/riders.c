#include "controller/resolve/riders.h"

#include "controller/commit.h"
#include "controller/disturbance.h"
#include "controller/resolve/depenetrate.h"
#include "world/meter.h"

/* The rider of `carrier` that the body is, or that it stands on through any number of others. NULL if none.
 */
static sf_controller *find_tower_base(sf_controller *c, const sf_controller *carrier) {
  /* Bodies with different `up`s can stand on each other in a circle. */
  for (int left = c->object.world->group_size[SF_GROUP_CONTROLLERS]; left > 0 && c != carrier; left--) {
    sf_object *ground = sf_ground_object(c);
    if (ground == &carrier->object) {
      return c;
    }
    if (ground == NULL || ground->type != SF_CONTROLLER) {
      break;
    }
    c = sf_as_controller(ground);
  }
  return NULL;
}

/* The one displacement, along the carrier's old `up`, that takes all its riders clear of it. */
static vec3 find_lift(sf_controller *carrier, vec3 up) {
  double height = 0;
  for (sf_object *each = carrier->object.first_rider; each != NULL;
       each = sf_as_controller(each)->next_rider) {
    sf_body_query query;
    sf_begin_query(&query, sf_as_controller(each));
    if (sf_separate(query.body, query.body->origin, &carrier->part.convex).gap < -query.tolerance) {
      height = sf_max(height, sf_distance_to_clear(&query, &carrier->object, up));
    }
  }
  return vec_scale(up, height);
}

static bool is_carrier_or_lifted(const sf_body_query *query, const sf_object *object) {
  const sf_controller *carrier = query->passes_context;
  return object == &carrier->object ||
         (object->type == SF_CONTROLLER &&
          find_tower_base(sf_as_controller(object->parts[0].owner), carrier) != NULL);
}

static bool has_room_to_rise(sf_controller *c, const sf_controller *carrier, vec3 lift) {
  sf_body_query query;
  sf_begin_query(&query, c);
  sf_pass_through(&query, is_carrier_or_lifted, carrier);
  sf_hit hit;
  return !sf_sweep(&query.filter, query.body, query.body->origin, lift, &hit);
}

/* The body's place on its ground goes up with it. */
static void rise(sf_controller *c, const sf_controller *carrier, vec3 lift) {
  sf_controller_state *state = &c->state;
  sf_commit_foot(c, vec_add(sf_foot(c), lift), SF_BY_CARRY);
  state->foot_attached = vec_add(state->foot_attached, lift);
  state->ground.contact.point = vec_add(state->ground.contact.point, lift);
  state->ground.step_base.point = vec_add(state->ground.step_base.point, lift);
  if (sf_stands_on(c, &carrier->object)) {
    state->foot_on_ground = vec_add(state->foot_on_ground, lift);
  }
  sf_disturb(c);
}

bool sf_lift_riders(sf_controller *c, const sf_settings *settings, vec3 foot) {
  if (c->object.first_rider == NULL) {
    return true;
  }
  sf_settings old = c->settings;
  vec3 old_foot = sf_foot(c);
  sf_reshape_body(c, settings, foot);
  vec3 lift = find_lift(c, old.up);
  sf_reshape_body(c, &old, old_foot);

  sf_controller *first = vec_is_zero(lift) ? NULL : sf_first_controller(c->object.world);
  for (sf_controller *each = first; each != NULL; each = sf_next_controller(each)) {
    if (find_tower_base(each, c) != NULL && !has_room_to_rise(each, c, lift)) {
      return false;
    }
  }
  if (sf_has_refused_query(c->object.world)) {
    return false;
  }
  for (sf_controller *each = first; each != NULL; each = sf_next_controller(each)) {
    if (find_tower_base(each, c) != NULL) {
      rise(each, c, lift);
    }
  }
  return true;
}
