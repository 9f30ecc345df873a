#include "snapshot/body_state.h"

#include "controller/body.h"
#include "controller/commit.h"
#include "snapshot/copies.h"

static void pass_body_state(sf_archive *archive, const sf_controller *c, sf_body_state *state,
                            bool *needs_ground) {
  sf_references names = {SF_BY_KEY, .world = c->object.world};
  sf_subject subject = {&names, &c->object};
  sf_pass_controller_without_settings(archive, &subject, &state->copy);
  sf_pass_flag(archive, needs_ground);
  state->contact_count = sf_pass_choice(archive, state->contact_count, SF_MAX_CONTACTS + 1);
  for (int i = 0; i < state->contact_count; i++) {
    sf_pass_contact(archive, &subject, &state->contacts[i]);
  }
  state->sensor_count = sf_pass_count(archive, state->sensor_count);
  sf_archive_require(archive, state->sensor_count <= SF_MAX_STATE_SENSORS, "it has too many sensors");
  for (int i = 0; i < state->sensor_count && archive->problem == NULL; i++) {
    sf_pass_ref(archive, &names, NULL, SF_BIT(SF_GROUP_SENSORS), &state->sensors[i]);
  }
}

static void leave_out_report(sf_controller_copy *copy) {
  copy->motion.previous_pose = copy->motion.state.pose;
  for (int cause = 0; cause < SF_CAUSE_COUNT; cause++) {
    copy->state.displacement[cause] = VEC_ZERO;
  }
}

/* In the air, nothing reads where on its last ground the body was, unless it is dropping through that. */
static void leave_out_last_ground(sf_controller_state *state) {
  state->ground.contact = state->ground.step_base = (sf_surface){VEC_ZERO, VEC_ZERO};
  if (!state->is_dropping) {
    state->foot_on_ground = state->foot_attached = VEC_ZERO;
  }
}

void sf_write_body_state(sf_archive *archive, const sf_controller *c, int contact_limit) {
  sf_body_state state;
  sf_copy_controller(c, &state.copy);
  if (!sf_is_grounded(c)) {
    leave_out_last_ground(&state.copy.state);
  }
  if (contact_limit == SF_WITHOUT_REPORT) {
    leave_out_report(&state.copy);
  }
  state.contact_count = 0;
  for (int i = c->contacts.count > contact_limit ? c->contacts.count - contact_limit : 0;
       i < c->contacts.count; i++) {
    state.contacts[state.contact_count++] = c->contacts.items[i];
  }
  for (state.sensor_count = 0;
       state.sensor_count < c->sensors.count && state.sensor_count < SF_MAX_STATE_SENSORS;
       state.sensor_count++) {
    state.sensors[state.sensor_count] = c->sensors.items[state.sensor_count];
  }
  /* A client need not know of every player, but it cannot do without the level. */
  const sf_object *ground = sf_ground_object(c);
  bool needs_ground = ground != NULL && ground->type != SF_CONTROLLER;
  pass_body_state(archive, c, &state, &needs_ground);
}

void sf_read_body_state(sf_archive *archive, sf_controller *c, sf_body_state *state) {
  bool needs_ground = false;
  memset(state, 0, sizeof *state);
  sf_copy_controller(c, &state->copy);
  pass_body_state(archive, c, state, &needs_ground);
  sf_archive_require(
      archive, !needs_ground || !sf_is_missing(state->copy.state.ground.object),
      "it stands on a collider that this world lacks; make that in the same place, or give it an id");
  sf_archive_require(archive,
                     archive->problem != NULL || (sf_array_reserve(&c->contacts, state->contact_count) &&
                                                  sf_array_reserve(&c->sensors, state->sensor_count)),
                     SF_ARCHIVE_NO_MEMORY);
}

/* A body cannot stand on its own rider, or on what is switched off. */
static bool may_stand_on(const sf_controller *c, const sf_object *ground) {
  const sf_object *below = ground;
  for (int i = 0; below != NULL && below != &c->object && below->type == SF_CONTROLLER &&
                  i < c->object.world->group_size[SF_GROUP_CONTROLLERS];
       i++) {
    below = sf_ground_object((const sf_controller *)below);
  }
  return below != &c->object && ground->state.enabled;
}

void sf_store_body_state(sf_controller *c, sf_body_state *state) {
  sf_world *world = c->object.world;
  sf_ref *ground = &state->copy.state.ground.object;
  if (sf_world_find(world, *ground) != NULL && !may_stand_on(c, sf_world_find(world, *ground))) {
    ground->slot = SF_SLOT_OF_MISSING;
  }
  sf_release_riders(&c->object);
  sf_keep_tuning(c, &state->copy);
  sf_store_controller(c, &state->copy);
  c->contacts.count = c->sensors.count = 0;
  for (int i = 0; i < state->contact_count; i++) {
    if (!sf_is_missing(state->contacts[i].object)) {
      c->contacts.items[c->contacts.count++] = state->contacts[i];
    }
  }
  for (int i = 0; i < state->sensor_count; i++) {
    if (!sf_is_missing(state->sensors[i])) {
      c->sensors.items[c->sensors.count++] = state->sensors[i];
    }
  }
  sf_ref_list_sort(&c->sensors);
}
