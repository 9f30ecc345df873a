/* What a snapshot holds of each kind of object, field by field, and what a reader accepts.
 * A change here is a change of format: see docs/snapshots.md. */
#ifndef SF_SNAPSHOT_FIELDS_H
#define SF_SNAPSHOT_FIELDS_H

#include "controller/state.h"
#include "snapshot/archive.h"

/* A copy of the fields of an object that can move. */
typedef struct sf_motion_copy {
  sf_object_state state;
  sf_pose previous_pose;
  vec3 turn, velocity, angular_velocity;
} sf_motion_copy;

typedef struct sf_controller_copy {
  sf_motion_copy motion;
  sf_settings settings;
  sf_controller_state state;
  bool has_missed_change[SF_GROUP_COUNT];
} sf_controller_copy;

void sf_pass_globals(sf_archive *archive, vec3 *gravity, double *tick_length);
void sf_pass_object_state(sf_archive *archive, sf_object_state *state);
void sf_pass_motion(sf_archive *archive, sf_motion_copy *motion);
void sf_pass_kinematic_motion(sf_archive *archive, sf_kinematic_motion *kinematic);
/* The copy must start as the controller's own fields, also when reading. */
void sf_pass_controller(sf_archive *archive, const sf_object *self, sf_controller_copy *copy);
void sf_pass_contact(sf_archive *archive, const sf_object *self, sf_contact *contact);
/* A valid reference is to nothing, to an object that is gone, or to an object other than `self` in one of
 * `groups`. */
void sf_pass_ref(sf_archive *archive, const sf_world *world, const sf_object *self, unsigned groups,
                 sf_ref *ref);

#endif
