#include "controller/commit.h"

#include "controller/disturbance.h"
#include "controller/queries.h"
#include "controller/riding.h"

static void remove_rider(sf_object *ground, const sf_controller *c) {
  if (c->previous_rider != NULL) {
    sf_as_controller(c->previous_rider)->next_rider = c->next_rider;
  } else {
    ground->first_rider = c->next_rider;
  }
  if (c->next_rider != NULL) {
    sf_as_controller(c->next_rider)->previous_rider = c->previous_rider;
  }
}

static void add_rider(sf_object *ground, sf_controller *c) {
  c->previous_rider = NULL;
  c->next_rider = ground->first_rider;
  if (c->next_rider != NULL) {
    sf_as_controller(c->next_rider)->previous_rider = &c->object;
  }
  ground->first_rider = &c->object;
}

void sf_set_ground_object(sf_controller *c, sf_object *ground) {
  sf_object *old = sf_ground_object(c);
  if (old == ground) {
    return;
  }
  if (old != NULL) {
    remove_rider(old, c);
  }
  if (ground != NULL) {
    add_rider(ground, c);
  }
  c->state.ground.object = sf_ref_to(ground);
}

void sf_clear_ground(sf_controller *c) {
  sf_set_ground_object(c, NULL);
}

void sf_release_riders(sf_object *object) {
  while (object->first_rider != NULL) {
    sf_controller *rider = sf_as_controller(object->first_rider);
    sf_clear_ground(rider);
    sf_disturb(rider);
  }
}

/* To be called before the ground is stored. */
static void attach_foot(sf_controller *c, sf_object *ground, const sf_stance *stance) {
  sf_controller_state *state = &c->state;
  vec3 foot = stance->foot;
  bool is_static = ground->type == SF_STATIC;
  state->foot_attached = foot;
  state->foot_on_ground = is_static ? VEC_ZERO : pose_to_local(&ground->state.pose, foot);
  if ((is_static && vec_is_zero(ground->state.surface_velocity)) || sf_ride_for(c, ground) != SF_RIDE_CARRY) {
    state->ground_velocity = VEC_ZERO;
    return;
  }
  vec3 velocity = ground->type == SF_DYNAMIC ? sf_ride_velocity(c, ground, stance->ground.contact.point)
                                             : sf_object_velocity_at(ground, foot);
  state->ground_velocity = vec_add(velocity, ground->state.surface_velocity);
}

void sf_commit_ground(sf_controller *c, const sf_stance *stance) {
  sf_controller_state *state = &c->state;
  sf_end_disturbance(c, stance);
  if (!stance->is_in_overlap) {
    state->has_last_free_foot = true;
    state->last_free_foot = stance->foot;
  }
  sf_object *ground = sf_world_find(c->object.world, stance->ground.object);
  if (ground == NULL) {
    sf_clear_ground(c);
    return;
  }
  attach_foot(c, ground, stance);
  /* Most moves keep their ground, and are spared the call. */
  if (!sf_stands_on(c, ground)) {
    sf_set_ground_object(c, ground);
  }
  state->ground = stance->ground;
  state->last_ground = stance->ground.object;
}
