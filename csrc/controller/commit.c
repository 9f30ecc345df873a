#include "controller/commit.h"

#include <string.h>

/* Contacts with one object whose normals are this close (the cosine) are one contact. */
#define SAME_CONTACT_COSINE (1 - 1e-9)

void sf_report_begin_tick(sf_controller *c, double dt) {
  sf_controller_state *state = &c->state;
  c->object.previous_pose = c->object.state.pose;
  for (int cause = 0; cause < SF_CAUSE_COUNT; cause++) {
    state->displacement[cause] = VEC_ZERO;
  }
  state->tick_length = dt;
  state->step_offset = state->ground_turn = 0;
  state->has_moved = state->has_reported_status = false;
  c->contacts.count = c->trace.count = 0;
}

sf_convex sf_body_for(const sf_settings *settings, double skin) {
  double radius = settings->radius;
  sf_convex body = settings->shape == SF_SHAPE_BOX
                       ? sf_convex_box((vec3){radius, settings->height / 2, radius}, skin, settings->up)
                       : sf_convex_capsule(radius + skin, settings->height + 2 * skin, settings->up);
  body.axes[0] = settings->side;
  body.axes[2] = vec_cross(settings->side, settings->up);
  return body;
}

/* A slope exactly at the limit is ground, whatever rounding says; an upright wall never is. */
static double slope_cosine(double max_slope) {
  return sf_max(cos(max_slope) - SF_HORIZONTAL_SINE * SF_HORIZONTAL_SINE, 2 * SF_HORIZONTAL_SINE);
}

void sf_shape_body(sf_controller *c) {
  const sf_settings *settings = &c->settings;
  c->part.convex = sf_body_for(settings, settings->skin);
  c->part.local_bounds = bounds_around(VEC_ZERO, sf_body_half(&c->part.convex));
  c->without_skin = sf_body_for(settings, 0);
  c->to_centre = vec_scale(settings->up, settings->skin + settings->height / 2);
  c->slope_cosine = slope_cosine(settings->max_slope);
  sf_place_body(c, sf_foot(c));
}

void sf_place_body(sf_controller *c, vec3 foot) {
  sf_part *part = &c->part;
  c->object.state.pose.position = foot;
  part->convex.origin = c->without_skin.origin = vec_add(foot, c->to_centre);
  part->bounds = part->swept = bounds_around(part->convex.origin, part->local_bounds.max);
  if (c->object.world != NULL) {
    sf_world_note_change(&c->object);
  }
}

void sf_commit_foot(sf_controller *c, vec3 foot, sf_cause cause) {
  if (!vec_equal(foot, sf_foot(c))) {
    c->state.displacement[cause] = vec_add(c->state.displacement[cause], vec_sub(foot, sf_foot(c)));
    sf_place_body(c, foot);
  }
}

void sf_set_ground_object(sf_controller *c, sf_object *ground) {
  sf_object *old = sf_ground_object(c);
  if (old == ground) {
    return;
  }
  if (old != NULL) {
    *(c->rider_before != NULL ? &sf_as_controller(c->rider_before)->rider_after : &old->first_rider) =
        c->rider_after;
    if (c->rider_after != NULL) {
      sf_as_controller(c->rider_after)->rider_before = c->rider_before;
    }
  }
  if (ground != NULL) {
    c->rider_before = NULL;
    c->rider_after = ground->first_rider;
    if (c->rider_after != NULL) {
      sf_as_controller(c->rider_after)->rider_before = &c->object;
    }
    ground->first_rider = &c->object;
  }
  c->state.ground.object = sf_ref_to(ground);
}

void sf_release_riders(sf_object *object) {
  while (object->first_rider != NULL) {
    sf_controller *rider = sf_as_controller(object->first_rider);
    sf_clear_ground(rider);
    rider->state.is_disturbed = true;
  }
}

void sf_clear_ground(sf_controller *c) {
  sf_set_ground_object(c, NULL);
}

void sf_commit_ground(sf_controller *c, const sf_stance *stance) {
  sf_controller_state *state = &c->state;
  state->is_disturbed = stance->is_in_overlap;
  if (!stance->is_in_overlap) {
    state->has_last_free_foot = true;
    state->last_free_foot = stance->foot;
  }
  sf_object *ground = sf_world_find(c->object.world, stance->ground.object);
  if (ground == NULL) {
    sf_clear_ground(c);
    return;
  }
  if (ground->id != state->ground.object.id) {
    sf_set_ground_object(c, ground);
  }
  state->ground = stance->ground;
  state->last_ground = stance->ground.object;
  state->foot_attached = stance->foot;
  state->foot_on_ground = state->ground_velocity = VEC_ZERO;
  if (ground->type != SF_STATIC) {
    state->foot_on_ground = pose_to_local(&ground->state.pose, stance->foot);
  } else if (vec_is_zero(ground->state.surface_velocity)) {
    return;
  }
  bool is_asked = sf_has_callback(&c->object, SF_ON_RIDE);
  if ((is_asked ? sf_ask_ride(c, ground) : ground->state.ride) == SF_RIDE_CARRY) {
    state->ground_velocity =
        vec_add(sf_object_velocity_at(ground, stance->foot), ground->state.surface_velocity);
  }
}

void sf_report_contact(sf_controller *c, const sf_contact *contact) {
  for (sf_contact *known = c->contacts.items; known != NULL && known < c->contacts.items + c->contacts.count;
       known++) {
    if (known->object.id == contact->object.id &&
        vec_dot(known->surface.normal, contact->surface.normal) >= SAME_CONTACT_COSINE) {
      /* A tick's later moves tell the game about their contacts afresh. */
      bool is_reported = known->is_reported && !c->state.has_moved;
      if (known->is_reported || vec_is_zero(known->motion)) {
        *known = *contact;
      }
      known->is_reported = is_reported;
      return;
    }
  }
  if (c->contacts.count == SF_MAX_CONTACTS && c->contacts.items != NULL) {
    memmove(c->contacts.items, c->contacts.items + 1, (size_t)--c->contacts.count * sizeof(sf_contact));
  }
  sf_contact *entry = sf_array_push(&c->contacts);
  if (entry != NULL) {
    *entry = *contact;
  } else {
    c->object.world->out_of_memory = true;
  }
}

void sf_report_ground(sf_controller *c, vec3 motion) {
  const sf_ground *ground = &c->state.ground;
  if (sf_is_grounded(c)) {
    sf_report_contact(
        c, &(sf_contact){ground->object, ground->triangle, ground->contact, motion, 1, false, false});
  }
}

void sf_report_to_game(sf_controller *c) {
  for (int i = 0; i < c->contacts.count; i++) {
    sf_contact *contact = &c->contacts.items[i];
    if (!contact->is_reported && sf_has_callback(&c->object, SF_ON_HIT)) {
      sf_scene_queue(c->scene, &c->object, SF_ON_HIT, contact);
    }
    contact->is_reported = true;
  }
  if (c->state.status != SF_FREE && !c->state.has_reported_status) {
    c->state.has_reported_status = true;
    bool is_crushed = c->state.status == SF_CRUSHED;
    sf_scene_queue(c->scene, &c->object, is_crushed ? SF_ON_CRUSH : SF_ON_STUCK,
                   &(sf_contact){.object = c->state.crusher});
  }
}
