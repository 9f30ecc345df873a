/* What a snapshot holds of each kind of object, field by field, and what a reader accepts.
 * A change here is a change of format: see docs/snapshots.md. */
#ifndef SF_SNAPSHOT_FIELDS_H
#define SF_SNAPSHOT_FIELDS_H

#include "controller/state.h"
#include "snapshot/references.h"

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
  bool has_first_radius, has_first_height; /* it has the size that it was made with */
} sf_controller_copy;

/* What the solver remembers of a dynamic collider, but for its contacts. */
typedef struct sf_rigid_copy {
  bool is_awake;
  double rest_time;
  vec3 drift, twist, resting_load;
} sf_rigid_copy;

typedef struct sf_globals_copy {
  vec3 gravity;
  double tick_length;
  bool has_first_gravity; /* the gravity is the one that the world was made with */
} sf_globals_copy;

/* The controller whose fields are passed. `self` is NULL if this world lacks it. */
typedef struct sf_subject {
  const sf_references *names;
  const sf_object *self;
} sf_subject;

void sf_pass_globals(sf_archive *archive, sf_globals_copy *globals);
void sf_pass_object_state(sf_archive *archive, sf_object_state *state);
void sf_pass_motion(sf_archive *archive, sf_motion_copy *motion);
void sf_pass_kinematic_motion(sf_archive *archive, sf_kinematic_motion *kinematic);
void sf_pass_rigid(sf_archive *archive, sf_rigid_copy *rigid);
void sf_pass_contact_memory(sf_archive *archive, const sf_references *names, sf_contact_memory *memory);
/* For these two, the copy must start as the controller's own fields, also when reading. */
void sf_pass_controller(sf_archive *archive, const sf_subject *subject, sf_controller_copy *copy);
void sf_pass_controller_without_settings(sf_archive *archive, const sf_subject *subject,
                                         sf_controller_copy *copy);
void sf_pass_contact(sf_archive *archive, const sf_subject *subject, sf_contact *contact);

#endif
