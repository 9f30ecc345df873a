/* A controller's shape and position, and simple facts about its state. */
#ifndef SF_CONTROLLER_BODY_H
#define SF_CONTROLLER_BODY_H

#include "controller/state.h"
#include "world/world.h"

/* The body that these settings give, centred on the world's origin. */
sf_convex sf_body_for(const sf_settings *settings, double skin);
/* Rebuilds the body from the settings, at the foot's position. */
void sf_shape_body(sf_controller *c);
/* Gives the body other settings and another foot, and reports nothing. It is for trying a shape out. */
void sf_reshape_body(sf_controller *c, const sf_settings *settings, vec3 foot);
/* Puts the body there, and reports nothing. */
void sf_place_body(sf_controller *c, vec3 foot);

static inline sf_controller *sf_as_controller(sf_object *object) {
  return (sf_controller *)object;
}

static inline sf_controller *sf_skip_disabled(sf_object *object) {
  while (object != NULL && !object->state.enabled) {
    object = object->next;
  }
  return sf_as_controller(object);
}

/* These go through the enabled controllers from the oldest to the newest, and end with NULL. */
static inline sf_controller *sf_first_controller(const sf_world *world) {
  return sf_skip_disabled(world->first[SF_CONTROLLER]);
}

static inline sf_controller *sf_next_controller(const sf_controller *c) {
  return sf_skip_disabled(c->object.next);
}

#define SF_FOR_EACH_CONTROLLER(c, world) \
  for (sf_controller * (c) = sf_first_controller(world); (c) != NULL; (c) = sf_next_controller(c))

static inline vec3 sf_foot(const sf_controller *c) {
  return c->object.state.pose.position;
}

static inline bool sf_is_grounded(const sf_controller *c) {
  return c->state.ground.object.id != 0;
}

static inline bool sf_stands(const sf_stance *stance) {
  return stance->ground.object.id != 0;
}

static inline bool sf_stands_on(const sf_controller *c, const sf_object *object) {
  return c->state.ground.object.id == object->id;
}

static inline sf_object *sf_ground_object(const sf_controller *c) {
  return sf_world_find(c->object.world, c->state.ground.object);
}

/* The velocity of the frame that the controller's own velocity is measured in. */
static inline vec3 sf_frame_velocity(const sf_controller *c) {
  return sf_is_grounded(c) ? c->state.ground_velocity : VEC_ZERO;
}

static inline vec3 sf_world_velocity(const sf_controller *c) {
  return sf_is_grounded(c) ? vec_add(c->state.velocity, c->state.ground_velocity) : c->state.velocity;
}

static inline vec3 sf_total_displacement(const sf_controller *c) {
  const vec3 *parts = c->state.displacement;
  return vec_add(vec_add(parts[SF_BY_RECOVERY], parts[SF_BY_CARRY]), parts[SF_BY_MOVE]);
}

/* False before the first tick, and when the tick was a move that gave only a displacement. */
static inline bool sf_is_tick_timed(const sf_controller *c) {
  return c->state.tick_length > 0;
}

/* A displacement in the reported tick as a velocity, or zero if that tick had no length. */
static inline vec3 sf_velocity_over_tick(const sf_controller *c, vec3 displacement) {
  return sf_is_tick_timed(c) ? vec_scale(displacement, 1 / c->state.tick_length) : VEC_ZERO;
}

static inline double sf_step_height(const sf_settings *settings) {
  return sf_min(settings->step_height, settings->height);
}

static inline double sf_snap_distance(const sf_settings *settings) {
  return settings->snap_distance < 0 ? sf_step_height(settings) : settings->snap_distance;
}

/* A body that only has no step height still follows a slope down. */
static inline bool sf_snaps(const sf_settings *settings) {
  return settings->snap_distance != 0;
}

static inline bool sf_has_callback(const sf_object *object, sf_callback callback) {
  return (object->callbacks & SF_BIT(callback)) != 0;
}

/* Where the foot was when its ground was last stored. That point may have moved with the ground since. */
static inline vec3 sf_where_foot_stood(const sf_controller *c, const sf_object *ground) {
  return ground->type == SF_STATIC ? c->state.foot_attached
                                   : pose_to_world(&ground->state.pose, c->state.foot_on_ground);
}

#endif
