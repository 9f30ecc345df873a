#include "snapshot/fields.h"

#include "base/ranges.h"
#include "world/refs.h"

/* What follows from the game's own values can be far outside their ranges: a body may drift for ever, or
 * cross the world in the shortest tick. These limits only keep the arithmetic finite. */
#define MAX_POSITION 1e15
#define MAX_RATE 1e24

/* An object is named by its slot plus one. */
#define REF_NOTHING 0
#define REF_GONE UINT32_MAX
static const sf_ref GONE = {UINT64_MAX, -1};

static inline void pass_vector(sf_archive *archive, vec3 *v, double limit) {
  sf_pass_number(archive, &v->x, -limit, limit);
  sf_pass_number(archive, &v->y, -limit, limit);
  sf_pass_number(archive, &v->z, -limit, limit);
}

static void pass_point(sf_archive *archive, vec3 *point) {
  pass_vector(archive, point, MAX_POSITION);
}

static void pass_rate(sf_archive *archive, vec3 *rate) {
  pass_vector(archive, rate, MAX_RATE);
}

static bool is_unit(vec3 v) {
  return fabs(vec_length_squared(v) - 1) <= SF_UNIT_LENGTH_TOLERANCE;
}

/* A zero normal stands for none. */
static void pass_normal(sf_archive *archive, vec3 *normal) {
  pass_point(archive, normal);
  sf_archive_require(archive, is_unit(*normal) || vec_is_zero(*normal), "a normal is not of unit length");
}

static void pass_surface(sf_archive *archive, sf_surface *surface) {
  pass_point(archive, &surface->point);
  pass_normal(archive, &surface->normal);
}

static void pass_pose(sf_archive *archive, sf_pose *pose) {
  quat *q = &pose->rotation;
  pass_point(archive, &pose->position);
  double *components[] = {&q->x, &q->y, &q->z, &q->w}, squared = 0;
  for (int i = 0; i < 4; i++) {
    sf_pass(archive, components[i], sizeof(double));
    squared += *components[i] * *components[i];
  }
  sf_archive_require(archive, fabs(squared - 1) <= SF_UNIT_LENGTH_TOLERANCE,
                     "a rotation is not of unit length");
}

void sf_pass_ref(sf_archive *archive, const sf_world *world, const sf_object *self, unsigned groups,
                 sf_ref *ref) {
  if (!sf_is_reading(archive)) {
    bool is_gone = sf_world_find(world, *ref) == NULL;
    sf_pass_u32(archive, ref->id == 0 ? REF_NOTHING : is_gone ? REF_GONE : (uint32_t)ref->slot + 1);
    return;
  }
  uint32_t name = sf_pass_u32(archive, 0);
  const sf_object *object = name != REF_NOTHING && name <= (uint32_t)world->slots.count
                                ? world->slots.items[name - 1].object
                                : NULL;
  bool suits = object != NULL && object != self && (groups & SF_BIT(object->group)) != 0;
  sf_archive_require(archive, suits || name == REF_NOTHING || name == REF_GONE,
                     "it names an object that is missing or of the wrong kind");
  *ref = name == REF_GONE ? GONE : sf_ref_to(suits ? object : NULL);
}

static void pass_solid(sf_archive *archive, const sf_object *self, sf_ref *ref) {
  sf_pass_ref(archive, self->world, self, SF_SOLID_GROUPS, ref);
}

static bool has_triangle(const sf_object *object, uint32_t number) {
  for (int i = 0; i < object->part_count; i++) {
    if (number <= (uint32_t)object->parts[i].triangle_count) {
      return true;
    }
  }
  return false;
}

/* From 1, and 0 for none. */
static void pass_triangle(sf_archive *archive, const sf_object *owner, int *triangle) {
  uint32_t number = sf_pass_u32(archive, (uint32_t)(*triangle + 1));
  sf_archive_require(archive, number < INT32_MAX && (owner == NULL || has_triangle(owner, number)),
                     "it names a triangle that is not there");
  *triangle = archive->problem == NULL ? (int)number - 1 : SF_NO_TRIANGLE;
}

void sf_pass_globals(sf_archive *archive, vec3 *gravity, double *tick_length) {
  pass_vector(archive, gravity, SF_MAX_LENGTH);
  sf_pass_number(archive, tick_length, 0, SF_MAX_DT);
}

void sf_pass_object_state(sf_archive *archive, sf_object_state *state) {
  pass_pose(archive, &state->pose);
  pass_vector(archive, &state->surface_velocity, SF_MAX_LENGTH);
  state->layer = sf_pass_u32(archive, state->layer);
  state->mask = sf_pass_u32(archive, state->mask);
  state->ride = (sf_ride)sf_pass_choice(archive, (int)state->ride, SF_RIDE_COUNT);
  sf_pass_flag(archive, &state->enabled);
}

void sf_pass_motion(sf_archive *archive, sf_motion_copy *motion) {
  sf_pass_object_state(archive, &motion->state);
  pass_pose(archive, &motion->previous_pose);
  pass_rate(archive, &motion->turn);
  pass_rate(archive, &motion->velocity);
  pass_rate(archive, &motion->angular_velocity);
}

void sf_pass_kinematic_motion(sf_archive *archive, sf_kinematic_motion *kinematic) {
  pass_vector(archive, &kinematic->velocity, SF_MAX_LENGTH);
  pass_vector(archive, &kinematic->angular_velocity, SF_MAX_LENGTH);
  sf_pass_flag(archive, &kinematic->has_target_position);
  sf_pass_flag(archive, &kinematic->has_target_rotation);
  if (kinematic->has_target_position || kinematic->has_target_rotation) {
    pass_pose(archive, &kinematic->target);
  }
}

static void pass_settings(sf_archive *archive, sf_settings *settings) {
  settings->climbing = (sf_climbing)sf_pass_choice(archive, (int)settings->climbing, SF_CLIMB_COUNT);
  sf_pass_number(archive, &settings->radius, SF_MIN_SIZE, SF_MAX_LENGTH);
  double least_height = settings->shape == SF_SHAPE_CAPSULE ? 2 * settings->radius : SF_MIN_SIZE;
  sf_pass_number(archive, &settings->height, least_height, SF_MAX_LENGTH);
  sf_pass_number(archive, &settings->skin, 0, SF_MAX_LENGTH);
  sf_pass_number(archive, &settings->max_slope, 0, SF_PI / 2);
  sf_pass_number(archive, &settings->step_height, 0, SF_MAX_LENGTH);
  sf_pass_number(archive, &settings->snap_distance, -1, SF_MAX_LENGTH);
  sf_pass_number(archive, &settings->mass, SF_MIN_SIZE, SF_MAX_MASS);
  sf_pass_number(archive, &settings->push_force, 0, SF_MAX_MASS);
  pass_point(archive, &settings->up);
  pass_point(archive, &settings->side);
  sf_archive_require(archive,
                     is_unit(settings->up) && is_unit(settings->side) &&
                         fabs(vec_dot(settings->up, settings->side)) <= SF_UNIT_LENGTH_TOLERANCE,
                     "a controller's axes are not square and of unit length");
}

static void pass_ground(sf_archive *archive, const sf_object *self, sf_controller_state *state, vec3 up) {
  sf_ground *ground = &state->ground;
  pass_solid(archive, self, &ground->object);
  pass_solid(archive, self, &state->last_ground);
  const sf_object *object = sf_world_find(self->world, ground->object);
  pass_triangle(archive, object, &ground->triangle);
  pass_surface(archive, &ground->contact);
  pass_normal(archive, &ground->normal);
  pass_surface(archive, &ground->step_base);
  bool is_ground = object != NULL && object->id == state->last_ground.id && vec_dot(ground->normal, up) > 0 &&
                   vec_dot(ground->step_base.normal, up) > 0;
  sf_archive_require(archive, is_ground || ground->object.id == 0,
                     "a controller stands on what is no ground");
  pass_point(archive, &state->foot_on_ground);
  pass_point(archive, &state->foot_attached);
  pass_rate(archive, &state->ground_velocity);
}

/* The format has two flags for the three states. */
static void pass_takeoff(sf_archive *archive, sf_takeoff *takeoff) {
  bool is_taking_off = *takeoff != SF_TAKEOFF_NONE, is_from_ground = *takeoff == SF_TAKEOFF_FROM_GROUND;
  sf_pass_flag(archive, &is_taking_off);
  sf_pass_flag(archive, &is_from_ground);
  sf_archive_require(archive, is_taking_off || !is_from_ground,
                     "a controller has left the ground without taking off");
  *takeoff = is_from_ground ? SF_TAKEOFF_FROM_GROUND : is_taking_off ? SF_TAKEOFF_IN_AIR : SF_TAKEOFF_NONE;
}

static void pass_movement(sf_archive *archive, sf_controller_state *state) {
  pass_rate(archive, &state->velocity);
  pass_rate(archive, &state->shove);
  sf_pass_flag(archive, &state->has_velocity);
  pass_takeoff(archive, &state->takeoff);
  sf_pass_number(archive, &state->impact_speed, 0, MAX_RATE);
  pass_normal(archive, &state->surroundings.steep);
  pass_normal(archive, &state->surroundings.wall);
  pass_normal(archive, &state->surroundings.ceiling);
  pass_normal(archive, &state->surroundings.other);
}

static void pass_recovery(sf_archive *archive, const sf_object *self, sf_controller_state *state) {
  state->status = (sf_status)sf_pass_choice(archive, (int)state->status, SF_STATUS_COUNT);
  sf_pass_flag(archive, &state->is_disturbed);
  sf_pass_flag(archive, &state->is_newly_placed);
  sf_pass_flag(archive, &state->has_last_free_foot);
  pass_point(archive, &state->last_free_foot);
  pass_solid(archive, self, &state->crusher);
  pass_normal(archive, &state->crush_normal);
}

static void pass_report(sf_archive *archive, sf_controller_state *state) {
  for (int cause = 0; cause < SF_CAUSE_COUNT; cause++) {
    pass_point(archive, &state->displacement[cause]);
  }
  sf_pass_number(archive, &state->tick_length, 0, SF_MAX_DT);
  sf_pass_number(archive, &state->step_offset, -MAX_POSITION, MAX_POSITION);
  sf_pass_number(archive, &state->ground_turn, -MAX_RATE, MAX_RATE);
  sf_pass_flag(archive, &state->has_moved);
  sf_pass_flag(archive, &state->has_reported_status);
}

/* After an older snapshot, the controller keeps the settings that it has. */
static void pass_added_in_version_2(sf_archive *archive, sf_controller_copy *copy) {
  sf_controller_state *state = &copy->state;
  if (archive->version < 2) {
    state->is_dropping = state->is_leaned_on = false;
    state->step_lag_before = state->step_lag = 0;
    return;
  }
  sf_pass_flag(archive, &copy->settings.steps_in_air);
  sf_pass_flag(archive, &copy->settings.has_flat_foot);
  sf_pass_flag(archive, &copy->settings.is_pushable);
  sf_pass_flag(archive, &state->is_dropping);
  sf_pass_number(archive, &state->step_lag_before, -SF_MAX_LENGTH, SF_MAX_LENGTH);
  sf_pass_number(archive, &state->step_lag, -SF_MAX_LENGTH, SF_MAX_LENGTH);
  sf_pass_flag(archive, &state->is_leaned_on);
}

void sf_pass_controller(sf_archive *archive, const sf_object *self, sf_controller_copy *copy) {
  const sf_object_state *state = &copy->motion.state;
  sf_pass_motion(archive, &copy->motion);
  sf_archive_require(archive, state->enabled && quat_equal(state->pose.rotation, QUAT_IDENTITY),
                     "a controller is disabled or turned");
  pass_settings(archive, &copy->settings);
  pass_ground(archive, self, &copy->state, copy->settings.up);
  pass_movement(archive, &copy->state);
  pass_recovery(archive, self, &copy->state);
  pass_report(archive, &copy->state);
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    sf_pass_flag(archive, &copy->has_missed_change[group]);
  }
  pass_added_in_version_2(archive, copy);
}

void sf_pass_contact(sf_archive *archive, const sf_object *self, sf_contact *contact) {
  pass_solid(archive, self, &contact->object);
  pass_triangle(archive, sf_world_find(self->world, contact->object), &contact->triangle);
  pass_surface(archive, &contact->surface);
  pass_point(archive, &contact->motion);
  sf_pass_number(archive, &contact->fraction, 0, 1);
  sf_pass_flag(archive, &contact->is_own);
  sf_pass_flag(archive, &contact->is_reported);
}
