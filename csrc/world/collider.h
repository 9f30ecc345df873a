/* Colliders: static, kinematic and dynamic. The layers above make and change them through
 * dynamics/changes.h, which also wakes the dynamic colliders nearby. */
#ifndef SF_WORLD_COLLIDER_H
#define SF_WORLD_COLLIDER_H

#include "world/world.h"

/* How the game has told a kinematic collider to move. */
typedef struct sf_kinematic_motion {
  vec3 velocity, angular_velocity;
  sf_pose target; /* for the next tick only, in place of the two velocities */
  bool has_target_position, has_target_rotation;
} sf_kinematic_motion;

/* What csrc/dynamics/ notes about a collider for one substep. */
typedef struct sf_collider_substep {
  vec3 shift;            /* at the velocity that it starts with */
  double travel;         /* the furthest that any point of it moves, unless something hits it */
  double turning_travel; /* the part of that which is from its rotation */
  double knock_travel;   /* how much further something may knock it */
  vec3 load;             /* the sum of its riders' masses times their places on it */
  double depth_in_level; /* of its deepest overlap with a collider that is not dynamic */
  int neighbour_count;   /* of the parts of dynamic colliders that it has contacts with */
  bool is_trodden;       /* a rider that is heavier than it stands on it */
  bool has_contacts;
  struct sf_collider *next_awake;
} sf_collider_substep;

typedef struct sf_collider {
  sf_object object;
  sf_kinematic_motion motion;
  double mass, friction, restitution;

  /* For csrc/dynamics/. */
  vec3 centre_of_mass, inertia[3]; /* in its own frame */
  struct sf_rigid *rigid;          /* a dynamic collider's body in the solver, or NULL until it is needed */
  struct sf_rigid *rigid_storage;  /* that body's memory, which is kept while it is out of the solver */
  vec3 resting_load;               /* its `load` when it was last awake */
  sf_collider_substep substep;

  /* A snapshot holds only the static colliders that differ from how they were made. */
  sf_object_state initial;
  bool is_listed_as_altered;
  bool is_restored; /* false, except during a restore */

  bool detects_dynamic; /* for controller/dynamic_sensors.c */
} sf_collider;

typedef struct sf_collider_settings {
  sf_type type;
  sf_game_id game_id;
  bool sensor, is_one_way;
  sf_object_state state;
  double mass, friction, restitution;
  vec3 centre_of_mass, inertia[3];
  bool finds_centre_of_mass; /* from its shape */
} sf_collider_settings;

/* Takes over the finished parts and their array, unless it fails. */
sf_collider *sf_collider_create(sf_world *world, const sf_collider_settings *settings, sf_part *parts,
                                int part_count);
/* For one that is not in its world. */
void sf_collider_free(sf_collider *collider);

/* To be called before its state is changed. False when memory is short. */
bool sf_collider_list_as_altered(sf_collider *collider);
/* A new pose here is a teleport. */
void sf_collider_store_state(sf_collider *collider, const sf_object_state *state);
/* Places the parts for a tick that went from `previous_pose` to the current pose by `turn`. */
void sf_collider_place(sf_collider *collider);
void sf_move_kinematic(sf_collider *collider, double dt);
void sf_world_move_kinematics(sf_world *world, double dt);

bool sf_object_states_equal(const sf_object_state *a, const sf_object_state *b);

static inline vec3 sf_centre_of_mass(const sf_collider *collider) {
  return vec_add(collider->object.state.pose.position, collider->object.mass_offset);
}

static inline sf_collider *sf_as_collider(sf_object *object) {
  return (sf_collider *)object;
}

#endif
