/* A controller's own move: slide, commit, report. */
#include "controller/commit.h"
#include "controller/move/planes.h"
#include "controller/move/slide.h"
#include "controller/resolve/carry.h"
#include "controller/resolve/recover.h"
#include "controller/sensors.h"

/* A face that leans less than this (the sine) is a wall, not a steep slope. */
#define WALL_SINE 0.1
/* Normals closer than this (the cosine) are of one face. */
#define SAME_FACE_COSINE 0.999
/* A refill leaves room for this many more moves like this one, up to this many radii. */
#define LEAD_MOVES 8.0
#define LEAD_RADII 3.0

/* The climb that the last move reported comes back in the next request. Asking for it again is no take-off,
 * even if the walker has turned round meanwhile. */
static bool takes_off(const sf_probe *probe, const sf_request *request) {
  const sf_controller_state *state = &probe->c->state;
  vec3 up = probe->up;
  if (!sf_rises_from(probe, request->displacement, state->ground.normal)) {
    return false;
  }
  double climb = vec_dot(sf_follow_plane(vec_flatten(state->velocity, up), state->ground.normal, up), up);
  return sf_rises_from(probe, vec_add_scaled(request->displacement, up, -sf_max(climb, 0) * request->dt), up);
}

/* What the ground had been holding up of the wish falls once the ground is gone. */
static void fall_off(sf_slide *slide, vec3 start, double fraction) {
  vec3 up = slide->probe->up;
  double followed = sf_min(vec_dot(vec_sub(slide->stance.foot, start), up), 0);
  sf_drop(slide, followed - vec_dot(slide->wish, up) * fraction);
}

/* Returns whether any of the move was made on the ground. */
static bool run(sf_slide *slide) {
  if (!sf_stands(&slide->stance)) {
    sf_fly(slide);
  }
  if (!sf_stands(&slide->stance)) {
    return false;
  }
  slide->floor = slide->stance.ground.normal;
  vec3 start = slide->stance.foot;
  double fraction = slide->fraction;
  /* A body that is going nowhere keeps the ground that it has, without a query. */
  if (fraction > 0 && !vec_is_zero(vec_flatten(slide->wish, slide->probe->up))) {
    sf_walk(slide);
    if (!sf_stands(&slide->stance)) {
      fall_off(slide, start, fraction);
    }
  }
  return true;
}

static vec3 end_velocity(const sf_slide *slide, vec3 wanted, bool has_walked) {
  vec3 up = slide->probe->up;
  if (!has_walked) {
    return sf_clip_in_air(slide, wanted, true);
  }
  vec3 level = slide->is_held ? VEC_ZERO : sf_clip_on_ground(slide, vec_flatten(wanted, up), true);
  if (sf_stands(&slide->stance)) {
    return sf_follow_plane(level, slide->stance.ground.normal, up);
  }
  double climb = vec_dot(sf_follow_plane(level, slide->floor, up), up);
  return vec_add_scaled(level, up, sf_min(sf_max(climb, 0), vec_dot(wanted, up)));
}

static void commit(sf_controller *c, const sf_slide *slide, const sf_request *request, bool has_walked) {
  sf_controller_state *state = &c->state;
  bool was_grounded = sf_is_grounded(c);
  vec3 velocity = request->has_velocity ? end_velocity(slide, request->end_velocity, has_walked) : VEC_ZERO;
  vec3 frame = state->has_left_ground ? state->ground_velocity : VEC_ZERO;
  sf_commit_foot(c, slide->stance.foot, SF_BY_MOVE);
  sf_commit_ground(c, &slide->stance);
  if (!was_grounded && sf_is_grounded(c) && request->has_velocity) {
    vec3 change = vec_sub(frame, state->ground_velocity), normal = state->ground.normal;
    state->impact_speed = sf_max(-vec_dot(vec_add(request->end_velocity, change), normal), 0);
    velocity =
        sf_follow_plane(vec_flatten(vec_add(velocity, change), c->settings.up), normal, c->settings.up);
  } else if (sf_is_grounded(c)) {
    velocity = vec_add_scaled(velocity, c->settings.up, sf_max(vec_dot(request->boost, c->settings.up), 0));
  }
  state->velocity = velocity;
  state->step_offset += slide->step_offset;
}

static unsigned note_surroundings(sf_controller *c, vec3 normal) {
  double upward = vec_dot(normal, c->settings.up);
  if (upward >= c->slope_cosine) {
    return SF_BLOCKED_DOWN;
  }
  if (upward <= -sf_max(c->slope_cosine, WALL_SINE)) {
    c->state.surroundings.ceiling = normal;
    return SF_BLOCKED_UP;
  }
  vec3 *slot = upward >= WALL_SINE ? &c->state.surroundings.steep : &c->state.surroundings.wall;
  if (!vec_is_zero(*slot) && vec_dot(*slot, normal) < SAME_FACE_COSINE) {
    c->state.surroundings.other = *slot;
  }
  *slot = normal;
  return SF_BLOCKED_SIDES;
}

vec3 sf_controller_clip_horizontal(const sf_controller *c, vec3 direction) {
  const sf_surroundings *around = &c->state.surroundings;
  const vec3 faces[] = {around->steep, around->wall, around->other};
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < 3; i++) {
    sf_planes_add(&walls, vec_unit(vec_flatten(faces[i], c->settings.up)), 0);
  }
  return sf_planes_clip(&walls, vec_flatten(direction, c->settings.up));
}

static void tell_other_controller(const sf_controller *c, sf_controller *other, sf_contact contact) {
  contact.object = sf_ref_to(&c->object);
  contact.surface.normal = vec_negate(contact.surface.normal);
  contact.motion = vec_negate(contact.motion);
  contact.is_own = false;
  sf_report_contact(other, &contact);
  if (!other->is_character || other->state.has_moved) {
    sf_report_to_game(other);
  }
}

static unsigned report_contacts(sf_controller *c, const sf_slide *slide) {
  unsigned blocked = sf_is_grounded(c) && vec_dot(slide->wish, c->settings.up) < 0 ? SF_BLOCKED_DOWN : 0;
  for (int i = 0; i < slide->obstacle_count; i++) {
    const sf_obstacle *obstacle = &slide->obstacles[i];
    sf_contact contact = sf_contact_from(&obstacle->hit, slide->wish, true);
    blocked |= obstacle->is_floor ? SF_BLOCKED_DOWN : note_surroundings(c, contact.surface.normal);
    sf_report_contact(c, &contact);
    if (sf_hit_object(&obstacle->hit)->type == SF_CONTROLLER) {
      tell_other_controller(c, sf_as_controller(sf_hit_object(&obstacle->hit)), contact);
    }
  }
  sf_report_ground(c, slide->wish);
  /* In the air it also feels what it only brushes: a rule may keep it still on a steep face. */
  for (int i = 0; !sf_is_grounded(c) && i < c->scene->touches.count; i++) {
    sf_contact contact = sf_contact_from(&c->scene->touches.items[i], VEC_ZERO, false);
    if (note_surroundings(c, contact.surface.normal) != SF_BLOCKED_DOWN) {
      sf_report_contact(c, &contact);
    }
  }
  return blocked;
}

static unsigned slide_and_commit(sf_controller *c, const sf_request *request) {
  sf_probe probe;
  sf_probe_begin(&probe, c);
  if (sf_is_grounded(c) && takes_off(&probe, request)) {
    sf_controller_leave_ground(c);
  }
  double length = vec_largest(request->displacement),
         lead = sf_min(LEAD_MOVES * length, LEAD_RADII * probe.size);
  c->cache.lead = length > 0 ? vec_scale(request->displacement, lead / length) : VEC_ZERO;

  /* Field by field: clearing its arrays would cost more than a short move does. */
  sf_slide slide;
  slide.probe = &probe;
  slide.wish = request->displacement;
  slide.climbs_steep = request->climbs_steep;
  slide.fraction = 1;
  slide.stance = (sf_stance){sf_foot(c), c->state.ground, c->state.is_disturbed};
  slide.step_offset = 0;
  slide.is_held = false;
  slide.obstacle_count = slide.waypoint_count = 0;

  vec3 start = sf_foot(c);
  commit(c, &slide, request, run(&slide));
  unsigned blocked = report_contacts(c, &slide);
  if (sf_may_touch_sensors(c)) {
    sf_sense_path(c, start, slide.waypoints, slide.waypoint_count);
  }
  return blocked;
}

unsigned sf_controller_move(sf_controller *c, const sf_request *request) {
  sf_controller_state *state = &c->state;
  /* In a world that is never stepped, each move is a tick. */
  if (c->scene->tick_length == 0) {
    sf_report_begin_tick(c, request->dt);
  }
  if (sf_take_disturbance(c)) {
    sf_settle(c);
  }
  unsigned blocked = 0;
  state->surroundings = (sf_surroundings){.steep = VEC_ZERO};
  if (state->status == SF_FREE) {
    blocked = slide_and_commit(c, request);
  } else {
    state->velocity = VEC_ZERO;
  }
  state->has_velocity = request->has_velocity;
  c->object.velocity = sf_world_velocity(c);
  state->is_taking_off = state->has_left_ground = false;
  sf_carry_riders(c);
  sf_report_to_game(c);
  state->has_moved = true;
  return blocked;
}
