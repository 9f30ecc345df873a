#include "snapshot/fields.h"

#include "base/ranges.h"
#include "snapshot/packing.h"

/* What follows from the game's own values can be far outside their ranges: a body may drift for ever, or
 * cross the world in the shortest tick. These limits only keep the arithmetic finite. */
#define MAX_POSITION 1e15
#define MAX_RATE 1e24
#define MAX_FORCE 1e60

static inline void pass_vector(sf_archive *archive, vec3 *v, double limit) {
  if (archive->packing != NULL) {
    *v = sf_pass_packed_vector(archive, *v);
  } else {
    sf_pass(archive, &v->x, sizeof v->x);
    sf_pass(archive, &v->y, sizeof v->y);
    sf_pass(archive, &v->z, sizeof v->z);
  }
  sf_archive_require(archive, fabs(v->x) <= limit && fabs(v->y) <= limit && fabs(v->z) <= limit,
                     "a number is out of range");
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

static void pass_rotation(sf_archive *archive, quat *q) {
  double *components[] = {&q->x, &q->y, &q->z, &q->w}, squared = 0;
  for (int i = 0; i < 4; i++) {
    sf_pass(archive, components[i], sizeof(double));
    squared += *components[i] * *components[i];
  }
  sf_archive_require(archive, fabs(squared - 1) <= SF_UNIT_LENGTH_TOLERANCE,
                     "a rotation is not of unit length");
}

static void pass_pose(sf_archive *archive, sf_pose *pose) {
  pass_point(archive, &pose->position);
  pass_rotation(archive, &pose->rotation);
}

static void pass_solid(sf_archive *archive, const sf_subject *subject, sf_ref *ref) {
  sf_pass_ref(archive, subject->names, subject->self, SF_SOLID_GROUPS, ref);
}

static const sf_object *find(const sf_subject *subject, sf_ref ref) {
  return subject->names->world != NULL ? sf_world_find(subject->names->world, ref) : NULL;
}

static bool has_triangle(const sf_object *object, uint32_t number) {
  if (object->parts[0].is_numbered) {
    return number <= (uint32_t)sf_count_numbered_pieces(object->parts, object->part_count);
  }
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

void sf_pass_globals(sf_archive *archive, sf_globals_copy *globals) {
  sf_name_field(archive, "gravity");
  pass_vector(archive, &globals->gravity, SF_MAX_LENGTH);
  sf_name_field(archive, "length of the last tick");
  sf_pass_number(archive, &globals->tick_length, 0, SF_MAX_DT);
  sf_name_field(archive, "first gravity");
  if (archive->version >= 2) {
    sf_pass_flag(archive, &globals->has_first_gravity);
  } else {
    globals->has_first_gravity = false;
  }
}

void sf_pass_object_state(sf_archive *archive, sf_object_state *state) {
  sf_name_field(archive, "position");
  pass_point(archive, &state->pose.position);
  sf_name_field(archive, "rotation");
  pass_rotation(archive, &state->pose.rotation);
  sf_name_field(archive, "surface velocity");
  pass_vector(archive, &state->surface_velocity, SF_MAX_LENGTH);
  sf_name_field(archive, "layer");
  state->layer = sf_pass_u32(archive, state->layer);
  sf_name_field(archive, "mask");
  state->mask = sf_pass_u32(archive, state->mask);
  sf_name_field(archive, "ride");
  state->ride = (sf_ride)sf_pass_choice(archive, (int)state->ride, SF_RIDE_COUNT);
  sf_name_field(archive, "enabled");
  sf_pass_flag(archive, &state->enabled);
}

void sf_pass_motion(sf_archive *archive, sf_motion_copy *motion) {
  sf_pass_object_state(archive, &motion->state);
  sf_name_field(archive, "pose before the last tick");
  pass_pose(archive, &motion->previous_pose);
  pass_rate(archive, &motion->turn);
  sf_name_field(archive, "velocity");
  pass_rate(archive, &motion->velocity);
  sf_name_field(archive, "angular velocity");
  pass_rate(archive, &motion->angular_velocity);
}

void sf_pass_kinematic_motion(sf_archive *archive, sf_kinematic_motion *kinematic) {
  sf_name_field(archive, "velocity that the game set");
  pass_vector(archive, &kinematic->velocity, SF_MAX_LENGTH);
  pass_vector(archive, &kinematic->angular_velocity, SF_MAX_LENGTH);
  sf_name_field(archive, "target of moveTo");
  sf_pass_flag(archive, &kinematic->has_target_position);
  sf_pass_flag(archive, &kinematic->has_target_rotation);
  if (kinematic->has_target_position || kinematic->has_target_rotation) {
    pass_pose(archive, &kinematic->target);
  }
}

static double least_height(const sf_settings *settings) {
  return settings->shape == SF_SHAPE_CAPSULE ? 2 * settings->radius : SF_MIN_SIZE;
}

static void pass_axes(sf_archive *archive, sf_settings *settings) {
  sf_name_field(archive, "up");
  pass_point(archive, &settings->up);
  pass_point(archive, &settings->side);
  sf_archive_require(archive,
                     is_unit(settings->up) && is_unit(settings->side) &&
                         fabs(vec_dot(settings->up, settings->side)) <= SF_UNIT_LENGTH_TOLERANCE,
                     "a controller's axes are not square and of unit length");
}

static void pass_settings(sf_archive *archive, sf_settings *settings) {
  sf_name_field(archive, "climbing");
  settings->climbing = (sf_climbing)sf_pass_choice(archive, (int)settings->climbing, SF_CLIMB_COUNT);
  sf_name_field(archive, "radius");
  sf_pass_number(archive, &settings->radius, SF_MIN_SIZE, SF_MAX_LENGTH);
  sf_name_field(archive, "height");
  sf_pass_number(archive, &settings->height, least_height(settings), SF_MAX_LENGTH);
  sf_name_field(archive, "skin");
  sf_pass_number(archive, &settings->skin, 0, SF_MAX_LENGTH);
  sf_name_field(archive, "maxSlope");
  sf_pass_number(archive, &settings->max_slope, 0, SF_PI / 2);
  sf_name_field(archive, "stepHeight");
  sf_pass_number(archive, &settings->step_height, 0, SF_MAX_LENGTH);
  sf_name_field(archive, "snapDistance");
  sf_pass_number(archive, &settings->snap_distance, -1, SF_MAX_LENGTH);
  sf_name_field(archive, "mass");
  sf_pass_number(archive, &settings->mass, SF_MIN_SIZE, SF_MAX_MASS);
  sf_name_field(archive, "pushForce");
  sf_pass_number(archive, &settings->push_force, 0, SF_MAX_MASS);
  pass_axes(archive, settings);
}

static void pass_ground(sf_archive *archive, const sf_subject *subject, sf_controller_state *state, vec3 up) {
  sf_ground *ground = &state->ground;
  sf_name_field(archive, "ground");
  pass_solid(archive, subject, &ground->object);
  pass_solid(archive, subject, &state->last_ground);
  const sf_object *object = find(subject, ground->object);
  pass_triangle(archive, object, &ground->triangle);
  pass_surface(archive, &ground->contact);
  pass_normal(archive, &ground->normal);
  pass_surface(archive, &ground->step_base);
  bool is_ground = object != NULL && object->id == state->last_ground.id && vec_dot(ground->normal, up) > 0 &&
                   vec_dot(ground->step_base.normal, up) > 0;
  sf_archive_require(archive, is_ground || ground->object.id == 0 || sf_is_missing(ground->object),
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
  sf_name_field(archive, "velocity");
  pass_rate(archive, &state->velocity);
  pass_rate(archive, &state->shove);
  sf_pass_flag(archive, &state->has_velocity);
  pass_takeoff(archive, &state->takeoff);
  sf_pass_number(archive, &state->impact_speed, 0, MAX_RATE);
  sf_name_field(archive, "walls and ceilings that it touches");
  pass_normal(archive, &state->surroundings.steep);
  pass_normal(archive, &state->surroundings.wall);
  pass_normal(archive, &state->surroundings.ceiling);
  pass_normal(archive, &state->surroundings.other);
}

static void pass_recovery(sf_archive *archive, const sf_subject *subject, sf_controller_state *state) {
  sf_name_field(archive, "status");
  state->status = (sf_status)sf_pass_choice(archive, (int)state->status, SF_STATUS_COUNT);
  sf_pass_flag(archive, &state->is_disturbed);
  sf_pass_flag(archive, &state->is_newly_placed);
  sf_pass_flag(archive, &state->has_last_free_foot);
  pass_point(archive, &state->last_free_foot);
  pass_solid(archive, subject, &state->crusher);
  pass_normal(archive, &state->crush_normal);
}

static void pass_report(sf_archive *archive, sf_controller_state *state) {
  sf_name_field(archive, "report of the last tick");
  for (int cause = 0; cause < SF_CAUSE_COUNT; cause++) {
    pass_point(archive, &state->displacement[cause]);
  }
  sf_pass_number(archive, &state->tick_length, 0, SF_MAX_DT);
  sf_pass_number(archive, &state->step_offset, -MAX_POSITION, MAX_POSITION);
  sf_pass_number(archive, &state->ground_turn, -MAX_RATE, MAX_RATE);
  sf_pass_flag(archive, &state->has_moved);
  sf_pass_flag(archive, &state->has_reported_status);
}

static void pass_state_of_version_2(sf_archive *archive, sf_controller_state *state) {
  sf_name_field(archive, "dropThrough");
  sf_pass_flag(archive, &state->is_dropping);
  sf_name_field(archive, "smooth position");
  sf_pass_number(archive, &state->step_lag_before, -SF_MAX_LENGTH, SF_MAX_LENGTH);
  sf_pass_number(archive, &state->step_lag, -MAX_POSITION, MAX_POSITION);
  sf_name_field(archive, "dynamic colliders that lean on it");
  sf_pass_flag(archive, &state->is_leaned_on);
  sf_name_field(archive, "way out of a crowd");
  state->scatter = sf_pass_u32(archive, state->scatter);
}

/* After an older snapshot, the controller keeps the settings that it has. */
static void pass_added_in_version_2(sf_archive *archive, sf_controller_copy *copy) {
  sf_controller_state *state = &copy->state;
  if (archive->version < 2) {
    state->is_dropping = state->is_leaned_on = copy->has_first_radius = copy->has_first_height = false;
    state->step_lag_before = state->step_lag = 0;
    return;
  }
  sf_name_field(archive, "stepInAir");
  sf_pass_flag(archive, &copy->settings.steps_in_air);
  sf_name_field(archive, "flatFoot");
  sf_pass_flag(archive, &copy->settings.has_flat_foot);
  sf_name_field(archive, "pushable");
  sf_pass_flag(archive, &copy->settings.is_pushable);
  sf_name_field(archive, "first size");
  sf_pass_flag(archive, &copy->has_first_radius);
  sf_pass_flag(archive, &copy->has_first_height);
  pass_state_of_version_2(archive, state);
}

static void pass_state(sf_archive *archive, const sf_subject *subject, sf_controller_copy *copy) {
  pass_ground(archive, subject, &copy->state, copy->settings.up);
  sf_archive_require(archive, copy->motion.state.enabled || copy->state.ground.object.id == 0,
                     "a disabled controller has ground");
  pass_movement(archive, &copy->state);
  pass_recovery(archive, subject, &copy->state);
  pass_report(archive, &copy->state);
  sf_name_field(archive, "changes that it has not seen yet");
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    sf_pass_flag(archive, &copy->has_missed_change[group]);
  }
}

void sf_pass_controller(sf_archive *archive, const sf_subject *subject, sf_controller_copy *copy) {
  sf_pass_motion(archive, &copy->motion);
  sf_archive_require(archive, quat_equal(copy->motion.state.pose.rotation, QUAT_IDENTITY),
                     "a controller is turned");
  pass_settings(archive, &copy->settings);
  pass_state(archive, subject, copy);
  pass_added_in_version_2(archive, copy);
}

static void pass_size_if_changed(sf_archive *archive, bool *is_first, double *size) {
  sf_pass_flag(archive, is_first);
  if (!*is_first) {
    sf_pass_number(archive, size, SF_MIN_SIZE, SF_MAX_LENGTH);
  }
}

void sf_pass_controller_without_settings(sf_archive *archive, const sf_subject *subject,
                                         sf_controller_copy *copy) {
  sf_motion_copy *motion = &copy->motion;
  pass_point(archive, &motion->state.pose.position);
  pass_rate(archive, &motion->velocity);
  sf_pass_number(archive, &copy->state.tick_length, 0, SF_MAX_DT);
  vec3 travel = vec_scale(motion->velocity, copy->state.tick_length);
  sf_expect_vector(archive, travel);
  sf_expect_vector(archive, vec_sub(motion->state.pose.position, travel));
  pass_point(archive, &motion->previous_pose.position);
  sf_expect_vector(archive, vec_sub(motion->state.pose.position, motion->previous_pose.position));
  sf_pass_flag(archive, &motion->state.enabled);
  pass_size_if_changed(archive, &copy->has_first_radius, &copy->settings.radius);
  pass_size_if_changed(archive, &copy->has_first_height, &copy->settings.height);
  pass_axes(archive, &copy->settings);
  pass_state(archive, subject, copy);
  pass_state_of_version_2(archive, &copy->state);
}

void sf_pass_rigid(sf_archive *archive, sf_rigid_copy *rigid) {
  sf_name_field(archive, "sleep");
  sf_pass_flag(archive, &rigid->is_awake);
  sf_pass_number(archive, &rigid->rest_time, 0, MAX_RATE);
  pass_rate(archive, &rigid->drift);
  pass_rate(archive, &rigid->twist);
  pass_vector(archive, &rigid->resting_load, MAX_FORCE);
}

void sf_pass_contact_memory(sf_archive *archive, const sf_references *names, sf_contact_memory *memory) {
  memory->other_id = sf_pass_age(archive, names, memory->other_id);
  pass_point(archive, &memory->normal);
  pass_point(archive, &memory->offset);
  sf_pass_number(archive, &memory->normal_force, 0, MAX_FORCE);
  sf_pass_number(archive, &memory->twist_torque, -MAX_FORCE, MAX_FORCE);
  pass_vector(archive, &memory->friction_force, MAX_FORCE);
}

void sf_pass_contact(sf_archive *archive, const sf_subject *subject, sf_contact *contact) {
  pass_solid(archive, subject, &contact->object);
  pass_triangle(archive, find(subject, contact->object), &contact->triangle);
  pass_surface(archive, &contact->surface);
  pass_point(archive, &contact->motion);
  sf_pass_number(archive, &contact->fraction, 0, 1);
  sf_pass_flag(archive, &contact->is_own);
  sf_pass_flag(archive, &contact->is_reported);
}
