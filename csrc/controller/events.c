#include "controller/events.h"

#include "controller/smoothing.h"

#include <string.h>

/* Two contacts with one object are the same contact if their normals are this close (the cosine). */
#define SAME_CONTACT_COSINE (1 - 1e-9)

void sf_begin_report(sf_controller *c, double dt) {
  sf_controller_state *state = &c->state;
  if (state->step_offset != 0 || state->step_lag != 0 || state->step_lag_before != 0) {
    sf_ease_steps(c, dt);
  }
  c->object.previous_pose = c->object.state.pose;
  for (int cause = 0; cause < SF_CAUSE_COUNT; cause++) {
    state->displacement[cause] = VEC_ZERO;
  }
  state->tick_length = dt;
  state->step_offset = state->ground_turn = 0;
  state->has_moved = state->has_reported_status = false;
  c->contacts.count = c->trace.count = 0;
}

/* A dynamic collider that rests against the body hits it softly in every tick. That must not hide a faster
 * move of the body's own, which is what pushes the collider. */
static bool outweighs(const sf_controller *c, const sf_contact *contact, const sf_contact *known) {
  const sf_object *object = sf_world_find(c->object.world, contact->object);
  return contact->is_own && !known->is_own && object != NULL && object->type == SF_DYNAMIC &&
         vec_length_squared(contact->motion) > vec_length_squared(known->motion);
}

static void update_contact(const sf_controller *c, sf_contact *known, const sf_contact *contact) {
  /* If a tick has several moves, each one reports its contacts to the game again. */
  bool is_reported = known->is_reported && !c->state.has_moved;
  if (known->is_reported || vec_is_zero(known->motion) || outweighs(c, contact, known)) {
    *known = *contact;
  }
  known->is_reported = is_reported;
}

void sf_report_contact(sf_controller *c, const sf_contact *contact) {
  for (sf_contact *known = c->contacts.items; known != NULL && known < c->contacts.items + c->contacts.count;
       known++) {
    if (known->object.id == contact->object.id &&
        vec_dot(known->surface.normal, contact->surface.normal) >= SAME_CONTACT_COSINE) {
      update_contact(c, known, contact);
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

void sf_queue_event(sf_scene *scene, const sf_object *receiver, sf_callback callback,
                    const sf_contact *contact) {
  if (sf_has_callback(receiver, callback)) {
    sf_event *event = sf_array_push(&scene->events);
    if (event != NULL) {
      *event = (sf_event){callback, sf_ref_to(receiver), *contact};
    } else {
      scene->world.out_of_memory = true;
    }
  }
}

void sf_queue_report_events(sf_controller *c) {
  bool has_hit_callback = sf_has_callback(&c->object, SF_ON_HIT);
  for (int i = 0; i < c->contacts.count; i++) {
    sf_contact *contact = &c->contacts.items[i];
    if (has_hit_callback && !contact->is_reported) {
      sf_queue_event(c->scene, &c->object, SF_ON_HIT, contact);
    }
    contact->is_reported = true;
  }
  if (c->state.status != SF_FREE && !c->state.has_reported_status) {
    c->state.has_reported_status = true;
    bool is_crushed = c->state.status == SF_CRUSHED;
    sf_queue_event(c->scene, &c->object, is_crushed ? SF_ON_CRUSH : SF_ON_STUCK,
                   &(sf_contact){.object = c->state.crusher});
  }
}
