#include "controller/scene.h"

#include "controller/commit.h"
#include "controller/coupling.h"
#include "controller/resolve/carry.h"
#include "controller/resolve/crowd.h"
#include "controller/resolve/recover.h"
#include "controller/sensors.h"
#include "dynamics/bodies.h"

static sf_controller *first_controller(const sf_scene *scene) {
  return sf_as_controller(scene->world.first[SF_CONTROLLER]);
}

static sf_controller *next_controller(const sf_controller *c) {
  return sf_as_controller(c->object.next);
}

bool sf_scene_init(sf_scene *scene, vec3 gravity, bool shortcuts) {
  *scene = (sf_scene){.tick_length = 0};
  return sf_world_init(&scene->world, gravity, shortcuts);
}

void sf_scene_free(sf_scene *scene) {
  sf_dynamics_reset(&scene->world);
  for (int type = SF_TYPE_COUNT - 1; type >= 0; type--) {
    while (scene->world.last[type] != NULL) {
      sf_scene_destroy_object(scene->world.last[type]);
    }
  }
  sf_world_free(&scene->world);
  free(scene->events.items);
  free(scene->touches.items);
  free(scene->strikes.items);
  free(scene->nearby.items);
  free(scene->crossed.items);
}

void sf_scene_destroy_object(sf_object *object) {
  sf_release_riders(object);
  if (object->type == SF_CONTROLLER) {
    sf_controller_destroy(sf_as_controller(object));
  } else {
    sf_collider_destroy(sf_as_collider(object));
  }
}

bool sf_scene_set_state(sf_object *object, const sf_object_state *state) {
  sf_object_state old = object->state;
  if (object->type == SF_CONTROLLER) {
    sf_controller_configure(sf_as_controller(object), &sf_as_controller(object)->settings, state);
  } else if (!sf_collider_set_state(sf_as_collider(object), state)) {
    return false;
  }
  if (!pose_equal(&old.pose, &state->pose) || !state->enabled || old.layer != state->layer ||
      old.mask != state->mask) {
    sf_release_riders(object);
  }
  return true;
}

void sf_scene_set_callback(sf_scene *scene, sf_object *object, sf_callback callback, bool is_set) {
  object->callbacks = is_set ? object->callbacks | SF_BIT(callback) : object->callbacks & ~SF_BIT(callback);
  if (callback == SF_ON_FILTER || callback == SF_ON_RIDE) {
    scene->has_filters |= callback == SF_ON_FILTER;
    sf_as_controller(object)->state.is_disturbed = true;
  }
}

void sf_scene_queue(sf_scene *scene, const sf_object *receiver, sf_callback callback,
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

/* ---- The tick ---- */

static void move_with_colliders(sf_controller *c, double dt) {
  /* One that was already in overlap has no side to be pushed to. */
  if (c->state.status != SF_FREE) {
    return;
  }
  sf_push_and_carry(c, dt);
  if (c->state.status == SF_CRUSHED) {
    c->stepping.needs_settling = c->state.has_last_free_foot = false;
  }
  sf_carry_riders(c);
}

/* Each stage waits for the last to finish for all: until then, others may be where they will not stay. */
static void move_all_with_colliders(sf_scene *scene, double dt) {
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    if (c->stepping.needs_settling) {
      move_with_colliders(c, dt);
    }
  }
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    if (c->stepping.was_pushed) {
      sf_pass_push_on(c);
    }
  }
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    if (c->stepping.needs_settling) {
      sf_settle(c);
      sf_carry_riders(c);
    }
  }
}

/* A body that has just been put down finds its place before anything moves, and is then like any other. */
static void settle_newly_placed(sf_scene *scene, double dt) {
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    c->stepping.has_begun = c->state.is_newly_placed;
    if (c->stepping.has_begun) {
      sf_report_begin_tick(c, dt);
      sf_settle(c);
    }
  }
}

static void finish_step(sf_controller *c) {
  if (sf_may_touch_sensors(c)) {
    sf_sense_tick(c);
  }
  c->stepping.needs_settling = c->stepping.was_pushed = c->stepping.has_carry = false;
  /* A character's own move is yet to come, and reports for the whole tick. */
  if (!c->is_character) {
    sf_report_ground(c, VEC_ZERO);
    sf_report_to_game(c);
  }
}

void sf_scene_step(sf_scene *scene, double dt) {
  scene->tick_length = dt;
  settle_newly_placed(scene, dt);
  sf_world_move_kinematics(&scene->world, dt);
  sf_step_dynamic_colliders(scene, dt);
  bool any_needs_settling = false;
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    if (!c->stepping.has_begun) {
      sf_report_begin_tick(c, dt);
    }
    c->state.has_left_ground = false;
    c->stepping.has_carry = sf_may_be_carried(c);
    c->stepping.needs_settling = sf_take_disturbance(c) || c->stepping.has_carry;
    any_needs_settling |= c->stepping.needs_settling;
  }
  if (any_needs_settling) {
    move_all_with_colliders(scene, dt);
  }
  sf_report_strikes(scene);
  for (sf_controller *c = first_controller(scene); c != NULL; c = next_controller(c)) {
    finish_step(c);
  }
}
