/* The controller: a body that slides, steps and keeps out of things. It has no gravity and no rules. */
#ifndef SF_CONTROLLER_CONTROLLER_H
#define SF_CONTROLLER_CONTROLLER_H

#include "world/query.h"

typedef struct sf_scene sf_scene;

typedef enum sf_shape { SF_SHAPE_CAPSULE, SF_SHAPE_BOX, SF_SHAPE_COUNT } sf_shape;
typedef enum sf_climbing { SF_CLIMB_CONSTRAINED, SF_CLIMB_EASY, SF_CLIMB_COUNT } sf_climbing;
typedef enum sf_anchor { SF_ANCHOR_FOOT, SF_ANCHOR_CENTER, SF_ANCHOR_HEAD } sf_anchor;
typedef enum sf_status { SF_FREE, SF_CRUSHED, SF_STUCK, SF_STATUS_COUNT } sf_status;
typedef enum sf_cause { SF_BY_RECOVERY, SF_BY_CARRY, SF_BY_MOVE, SF_CAUSE_COUNT } sf_cause;

enum { SF_BLOCKED_DOWN = 1, SF_BLOCKED_SIDES = 2, SF_BLOCKED_UP = 4 };

/* Past this many contacts in a tick, the oldest give way. */
enum { SF_MAX_CONTACTS = 64 };

typedef struct sf_settings {
  sf_shape shape;
  sf_climbing climbing;
  double radius, height, skin, max_slope;
  double step_height;   /* as asked for; see sf_step_height */
  double snap_distance; /* negative follows the step height */
  double mass, push_force;
  vec3 up, side; /* `side` keeps a box from turning about `up` as that changes */
} sf_settings;

typedef struct sf_surface {
  vec3 point, normal;
} sf_surface;

/* What holds the body up. */
typedef struct sf_ground {
  sf_ref object; /* nothing, in the air */
  int triangle;
  sf_surface contact;
  vec3 normal; /* on an edge this is the face's beside it, not the contact's */
  /* The last walkable face that it stood on, which steps are measured from. It lags behind the contact
   * while the body is part way over something low and steep. */
  sf_surface step_base;
} sf_ground;

typedef struct sf_contact {
  sf_ref object;
  int triangle;
  sf_surface surface;
  vec3 motion; /* of the controller, relative to the object */
  double fraction;
  bool is_own; /* the controller's own move made it */
  bool is_reported;
} sf_contact;

/* What the last move met besides ground. A zero normal is no contact. */
typedef struct sf_surroundings {
  vec3 steep, wall, ceiling;
  vec3 other; /* a second steep face or wall */
} sf_surroundings;

/* All that changes with time, but for the object's own state and the lists. */
typedef struct sf_controller_state {
  sf_status status;
  sf_ground ground;
  sf_ref last_ground;  /* it stays while the body is in the air */
  vec3 foot_on_ground; /* in the ground's frame */
  vec3 foot_attached;  /* in the world, when it was attached */
  vec3 ground_velocity;
  vec3 velocity; /* relative to the ground, or in the air to the world */
  vec3 shove;    /* how fast dynamic colliders are driving it along */
  bool has_velocity;
  bool is_taking_off;   /* until the next move */
  bool has_left_ground; /* since this tick's carry, so the velocity is still relative to it */
  double impact_speed;  /* of the last landing */
  sf_surroundings surroundings;

  bool is_disturbed; /* it may be in overlap, or its ground may have changed */
  bool is_newly_placed;
  bool has_last_free_foot;
  vec3 last_free_foot;
  sf_ref crusher;
  vec3 crush_normal;

  /* This tick's report. */
  vec3 displacement[SF_CAUSE_COUNT];
  double tick_length, step_offset, ground_turn;
  bool has_moved, has_reported_status;
} sf_controller_state;

typedef enum sf_phase {
  SF_PHASE_PUSH,
  SF_PHASE_CARRY,
  SF_PHASE_SLIDE,
  SF_PHASE_STEP,
  SF_PHASE_SNAP,
} sf_phase;

typedef enum sf_refusal {
  SF_NOT_REFUSED,
  SF_REFUSED_TOO_HIGH,
  SF_REFUSED_NO_TREAD,
  SF_REFUSED_NO_HEADROOM,
  SF_REFUSED_NO_LANDING,
  SF_REFUSED_NOT_GROUND,
} sf_refusal;

/* One sweep. */
typedef struct sf_trace_entry {
  sf_phase phase;
  sf_refusal refusal; /* of a step over what it hit */
  vec3 from, delta;
  sf_ref object;
  double fraction;
  sf_separation at;
} sf_trace_entry;

typedef struct sf_controller {
  sf_object object;
  sf_scene *scene;
  sf_controller_state state;
  sf_settings settings;
  bool is_character; /* the scene's step moves it, through its rules */

  /* These follow from the settings. */
  sf_part part; /* the body with its skin */
  sf_convex without_skin;
  vec3 to_centre;
  double slope_cosine;

  sf_object *rider_before, *rider_after; /* in its ground's list */
  sf_cache cache;
  uint64_t seen_epoch[SF_GROUP_COUNT];
  SF_ARRAY(sf_contact) contacts;
  sf_ref_list sensors; /* those that it is in, by id */
  bool is_traced;
  SF_ARRAY(sf_trace_entry) trace;

  /* Used within one step of the scene. */
  struct {
    bool has_begun, needs_settling, was_pushed, has_carry;
    double dynamic_reach, particle_mass;
    bc_rigid *particle;
    vec3 unshoved_velocity, particle_velocity, particle_shift, knock;
    struct sf_controller *next_in_queue;
  } stepping;
} sf_controller;

sf_controller *sf_controller_create(sf_scene *scene, const sf_settings *settings,
                                    const sf_object_state *state, bool is_character);
void sf_controller_destroy(sf_controller *c);

/* For any setting but the size and `up`. */
void sf_controller_configure(sf_controller *c, const sf_settings *settings, const sf_object_state *state);
/* These two return false, and change nothing, when there is no room. */
bool sf_controller_resize(sf_controller *c, double height, double radius, sf_anchor anchor);
bool sf_controller_set_up(sf_controller *c, vec3 up);
bool sf_controller_fits(sf_controller *c, vec3 foot);

void sf_controller_teleport(sf_controller *c, vec3 foot);
/* Moves a stuck body to `foot` if it fits there. */
void sf_controller_rescue(sf_controller *c, vec3 foot);
void sf_controller_leave_ground(sf_controller *c);
/* In the world's frame. A velocity that rises from the ground leaves it. */
void sf_controller_set_velocity(sf_controller *c, vec3 velocity);

typedef struct sf_request {
  vec3 displacement;
  bool has_velocity;
  double dt;
  vec3 end_velocity;
  vec3 boost; /* the part of the end velocity that did not move the body */
  bool climbs_steep;
} sf_request;

static inline sf_request sf_request_advance(double dt, vec3 velocity, vec3 acceleration) {
  return (sf_request){.displacement = vec_scale(vec_add_scaled(velocity, acceleration, dt / 2), dt),
                      .has_velocity = true,
                      .dt = dt,
                      .end_velocity = vec_add_scaled(velocity, acceleration, dt),
                      .climbs_steep = true};
}

/* Returns where it was blocked. */
unsigned sf_controller_move(sf_controller *c, const sf_request *request);

/* What the walls and steep faces of its surroundings leave of the level part of a direction. */
vec3 sf_controller_clip_horizontal(const sf_controller *c, vec3 direction);

/* The `side` that goes with an `up`, for a body that stood along `old_up` with `old_side`. */
vec3 sf_side_after_turn(vec3 old_up, vec3 old_side, vec3 up);

static inline sf_controller *sf_as_controller(sf_object *object) {
  return (sf_controller *)object;
}

static inline vec3 sf_foot(const sf_controller *c) {
  return c->object.state.pose.position;
}

static inline bool sf_is_grounded(const sf_controller *c) {
  return c->state.ground.object.id != 0;
}

static inline sf_object *sf_ground_object(const sf_controller *c) {
  return sf_world_find(c->object.world, c->state.ground.object);
}

static inline vec3 sf_world_velocity(const sf_controller *c) {
  return sf_is_grounded(c) ? vec_add(c->state.velocity, c->state.ground_velocity) : c->state.velocity;
}

static inline double sf_step_height(const sf_settings *settings) {
  return sf_min(settings->step_height, settings->height);
}

static inline double sf_snap_distance(const sf_settings *settings) {
  return settings->snap_distance < 0 ? sf_step_height(settings) : settings->snap_distance;
}

#endif
