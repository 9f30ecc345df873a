#include "snapshot/copies.h"

#include "base/ranges.h"
#include "controller/commit.h"
#include "controller/controller.h"
#include "controller/disturbance.h"
#include "dynamics/bodies.h"

sf_motion_copy sf_copy_motion(const sf_object *object) {
  return (sf_motion_copy){object->state, object->previous_pose, object->turn, object->velocity,
                          object->angular_velocity};
}

static void store_motion(sf_object *object, const sf_motion_copy *motion) {
  object->state = motion->state;
  object->previous_pose = motion->previous_pose;
  object->turn = motion->turn;
  object->velocity = motion->velocity;
  object->angular_velocity = motion->angular_velocity;
}

void sf_store_collider(sf_collider *collider, const sf_motion_copy *motion,
                       const sf_kinematic_motion *kinematic) {
  store_motion(&collider->object, motion);
  collider->motion = *kinematic;
  collider->rigid = NULL;
  sf_collider_place(collider);
}

sf_rigid_copy sf_copy_rigid(const sf_collider *collider) {
  if (collider->rigid == NULL) {
    return (sf_rigid_copy){.is_awake = true, .resting_load = collider->resting_load};
  }
  const sf_rigid_memory *memory = &collider->rigid->memory;
  return (sf_rigid_copy){memory->is_awake, memory->rest_time, memory->drift, memory->twist,
                         collider->resting_load};
}

void sf_store_rigid(sf_collider *collider, const sf_rigid_copy *copy) {
  collider->resting_load = copy->resting_load;
  if (sf_ensure_rigid(collider)) {
    sf_rigid_memory *memory = &collider->rigid->memory;
    memory->is_awake = copy->is_awake;
    memory->rest_time = copy->rest_time;
    memory->drift = copy->drift;
    memory->twist = copy->twist;
  }
}

/* Epochs depend on history, so a copy holds only whether the controller has seen the latest one. For
 * static colliders, its watch says that. */
void sf_copy_controller(const sf_controller *c, sf_controller_copy *copy) {
  copy->motion = sf_copy_motion(&c->object);
  copy->settings = c->settings;
  copy->state = c->state;
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    copy->has_missed_change[group] = c->seen_epoch[group] != c->object.world->epoch[group];
  }
  copy->has_missed_change[SF_GROUP_STATIC] = c->watches[SF_WATCH_BODY].has_changed;
  copy->has_first_radius = c->settings.radius == c->first_radius;
  copy->has_first_height = c->settings.height == c->first_height;
}

void sf_keep_tuning(const sf_controller *c, sf_controller_copy *copy) {
  sf_settings settings = c->settings;
  settings.up = copy->settings.up;
  settings.side = copy->settings.side;
  settings.radius = copy->has_first_radius ? c->first_radius : copy->settings.radius;
  settings.height = copy->has_first_height ? c->first_height : copy->settings.height;
  if (settings.shape == SF_SHAPE_CAPSULE) {
    settings.radius = sf_min(settings.radius, SF_MAX_LENGTH / 2);
    settings.height = sf_max(settings.height, 2 * settings.radius);
  }
  copy->settings = settings;
}

void sf_store_controller(sf_controller *c, const sf_controller_copy *copy) {
  sf_world *world = c->object.world;
  sf_controller_configure(c, &copy->settings, &copy->motion.state);
  store_motion(&c->object, &copy->motion);
  sf_set_ground_object(c, sf_world_find(world, copy->state.ground.object));
  c->state = copy->state;
  c->trace.count = 0;
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    c->seen_epoch[group] = world->epoch[group] - copy->has_missed_change[group];
  }
  c->watches[SF_WATCH_BODY].has_changed = copy->has_missed_change[SF_GROUP_STATIC];
  if (sf_is_missing(c->state.ground.object)) {
    c->state.ground.object = sf_ref_to(NULL);
    sf_disturb(c);
  }
}
