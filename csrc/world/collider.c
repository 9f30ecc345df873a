#include "world/collider.h"

#include "base/hash.h"
#include "world/identity.h"
#include "world/inside.h"
#include "world/watch.h"

#include <stdlib.h>

static sf_group group_for(const sf_collider_settings *settings) {
  if (settings->sensor) {
    return SF_GROUP_SENSORS;
  }
  return settings->type == SF_STATIC ? SF_GROUP_STATIC : SF_GROUP_MOVING;
}

static void hash_shape(sf_object *object) {
  sf_pose fixed = object->type == SF_STATIC ? object->state.pose : (sf_pose){VEC_ZERO, QUAT_IDENTITY};
  uint64_t rest = sf_hash_rotation(sf_hash(sf_hash(1, object->type), object->is_one_way), fixed.rotation);
  object->hash = sf_hash_vector(object->group, fixed.position);
  for (int i = 0; i < object->part_count; i++) {
    object->hash = sf_hash(object->hash, sf_part_hash(&object->parts[i]));
    rest = sf_hash(rest, sf_part_hash_rest(&object->parts[i]));
  }
  object->shape_hash = sf_hash(sf_hash(1, object->hash), rest);
}

sf_collider *sf_collider_create(sf_world *world, const sf_collider_settings *settings, sf_part *parts,
                                int part_count) {
  for (int i = 0; settings->sensor && i < part_count; i++) {
    if (!sf_find_inside(&parts[i])) {
      return NULL;
    }
  }
  sf_collider *collider = malloc(sizeof *collider);
  if (collider == NULL) {
    return NULL;
  }
  *collider = (sf_collider){.mass = settings->mass,
                            .friction = settings->friction,
                            .restitution = settings->restitution,
                            .centre_of_mass = settings->centre_of_mass,
                            .inertia = {settings->inertia[0], settings->inertia[1], settings->inertia[2]},
                            .initial = settings->state};
  sf_object *object = &collider->object;
  *object = (sf_object){.type = settings->type,
                        .group = group_for(settings),
                        .is_one_way = settings->is_one_way,
                        .state = settings->state,
                        .game_id = settings->game_id,
                        .mass_offset = quat_rotate(settings->state.pose.rotation, settings->centre_of_mass),
                        .parts = parts,
                        .part_count = part_count};
  hash_shape(object);
  for (int i = 0; i < part_count; i++) {
    sf_part_place(&parts[i], &object->state.pose);
  }
  if (!sf_world_add(world, object)) {
    free(collider);
    return NULL;
  }
  return collider;
}

void sf_collider_free(sf_collider *collider) {
  sf_free_identity(&collider->object);
  for (int i = 0; i < collider->object.part_count; i++) {
    sf_part_free(&collider->object.parts[i]);
  }
  free(collider->object.parts);
  free(collider);
}

bool sf_object_states_equal(const sf_object_state *a, const sf_object_state *b) {
  return pose_equal(&a->pose, &b->pose) && vec_equal(a->surface_velocity, b->surface_velocity) &&
         a->layer == b->layer && a->mask == b->mask && a->ride == b->ride && a->enabled == b->enabled;
}

bool sf_collider_list_as_altered(sf_collider *collider) {
  sf_world *world = collider->object.world;
  if (collider->object.type != SF_STATIC || collider->is_listed_as_altered) {
    return true;
  }
  if (world->altered_statics.count > 2 * world->slots.count) {
    sf_ref_list_prune(&world->altered_statics, world);
  }
  collider->is_listed_as_altered = sf_ref_list_append(&world->altered_statics, &collider->object);
  return collider->is_listed_as_altered;
}

void sf_collider_store_state(sf_collider *collider, const sf_object_state *state) {
  sf_object *object = &collider->object;
  if (!pose_equal(&object->state.pose, &state->pose)) {
    object->previous_pose = state->pose;
    object->turn = VEC_ZERO;
  }
  sf_alert_watches(object);
  object->state = *state;
  sf_collider_place(collider);
  sf_alert_watches(object);
}

/* A turning part moves on an arc. This is how far the arc can bulge from the straight line between its ends.
 */
static double turn_bulge(const sf_object *object, const sf_part *part) {
  vec3 centre = vec_sub(bounds_centre(part->bounds), object->state.pose.position);
  double lever = vec_length(centre) + vec_length(bounds_half(part->bounds));
  return lever * sf_min(vec_length_squared(object->turn) / 8, 2);
}

void sf_collider_place(sf_collider *collider) {
  sf_object *object = &collider->object;
  if (!vec_is_zero(collider->centre_of_mass)) {
    object->mass_offset = quat_rotate(object->state.pose.rotation, collider->centre_of_mass);
  }
  for (sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    sf_part_place(part, &object->previous_pose);
    if (sf_object_has_moved(object)) {
      sf_bounds before = part->bounds;
      sf_part_place(part, &object->state.pose);
      part->swept = bounds_grow(bounds_join(before, part->bounds), turn_bulge(object, part));
    }
  }
  sf_world_note_change(object);
}

void sf_move_kinematic(sf_collider *collider, double dt) {
  sf_object *object = &collider->object;
  sf_kinematic_motion *kinematic = &collider->motion;
  sf_pose *pose = &object->state.pose;
  bool had_moved = sf_object_has_moved(object);
  object->previous_pose = *pose;
  object->velocity = kinematic->velocity;
  object->angular_velocity = kinematic->angular_velocity;
  object->turn = vec_scale(kinematic->angular_velocity, dt);
  if (kinematic->has_target_position) {
    object->velocity = vec_scale(vec_sub(kinematic->target.position, pose->position), 1 / dt);
    pose->position = kinematic->target.position;
  } else {
    pose->position = vec_add_scaled(pose->position, kinematic->velocity, dt);
  }
  if (kinematic->has_target_rotation) {
    object->turn = quat_turn_between(pose->rotation, kinematic->target.rotation);
    object->angular_velocity = vec_scale(object->turn, 1 / dt);
    pose->rotation = kinematic->target.rotation;
  } else if (!vec_is_zero(object->turn)) {
    pose->rotation = quat_unit(quat_multiply(quat_from_turn(object->turn), pose->rotation));
  }
  *kinematic =
      (sf_kinematic_motion){.velocity = kinematic->velocity, .angular_velocity = kinematic->angular_velocity};
  if (had_moved || sf_object_has_moved(object)) {
    sf_collider_place(collider);
  }
}

void sf_world_move_kinematics(sf_world *world, double dt) {
  for (sf_object *object = world->first[SF_KINEMATIC]; object != NULL; object = object->next) {
    sf_move_kinematic(sf_as_collider(object), dt);
  }
}
