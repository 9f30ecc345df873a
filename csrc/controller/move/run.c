/* Most moves are one walk. But where and how a body leaves the ground must not depend on where its tick
 * happens to begin and end. So a walk that may have left a slope is made again in short strides, to find the
 * very point at which it leaves. From there the body flies for the rest of the move. */
#include "controller/move/run.h"

#include "controller/move/air.h"
#include "controller/move/ground.h"
#include "controller/move/lip.h"
#include "controller/move/velocity.h"
#include "controller/move/walk.h"

/* These two are fractions of the body's radius. No stride is so long that it can miss an edge. */
#define LONGEST_STRIDE_FRACTION 0.75
#define SHORTEST_STRIDE_FRACTION (SF_DETAIL_FRACTION / 10)
/* A longer move gets longer strides. Each stride that would leave the ground is halved, and tried again. */
enum { MAX_FULL_STRIDES = 32, MAX_TRIES = 3 * MAX_FULL_STRIDES };
/* Staying where it lands costs a body part of a tick's travel, which it must not lose every few ticks. */
#define SHORTEST_FALL_TICKS 3.0

/* What a walk changes of a move. Its lists only grow. */
typedef struct progress {
  sf_stance stance;
  double remaining, step_offset;
  int obstacle_count, waypoint_count;
} progress;

static progress progress_of(const sf_move *move) {
  return (progress){move->stance, move->remaining, move->step_offset, move->obstacle_count,
                    move->waypoint_count};
}

static void go_back_to(sf_move *move, const progress *p) {
  move->stage = SF_MOVE_WALKED;
  move->stance = p->stance;
  move->remaining = p->remaining;
  move->step_offset = p->step_offset;
  move->obstacle_count = p->obstacle_count;
  move->waypoint_count = p->waypoint_count;
}

static vec3 horizontal_request(const sf_move *move) {
  return vec_flatten(move->requested, move->query->up);
}

/* Walls may have turned the body. */
static sf_run run_of(const sf_move *move, const sf_request *request) {
  vec3 horizontal = sf_clip_on_ground(move, horizontal_request(move), SF_CLIP_DISPLACEMENT);
  return (sf_run){move->query, request, vec_unit(horizontal)};
}

/* ---- In strides ---- */

/* Walks a fraction of the move. Returns whether the body stays on the ground. */
static bool take_stride(sf_move *move, const sf_request *request, double fraction) {
  progress before = progress_of(move);
  move->remaining = sf_min(fraction, before.remaining);
  double rest = before.remaining - move->remaining;
  move->step_offset = 0;
  sf_walk(move);
  move->step_offset += before.step_offset;
  for (int i = before.obstacle_count; i < move->obstacle_count; i++) {
    move->obstacles[i].hit.fraction = sf_max(move->obstacles[i].hit.fraction - rest, 0);
  }
  move->remaining = move->stage == SF_MOVE_HELD ? 0 : rest;
  sf_add_waypoint(move);
  sf_run run = run_of(move, request);
  return sf_stands(&move->stance) && !sf_passes_lip(&run, &before.stance.ground, &move->stance.ground);
}

/* Returns whether the body stays on the ground to the end of the move. If not, it is where it leaves the
 * ground. A move with no velocity has no flight that depends on that point, and ends a whole stride later. */
static bool walk_in_strides(sf_move *move, const sf_request *request) {
  double radii = vec_length(horizontal_request(move)) / move->query->size;
  double stride = sf_max(LONGEST_STRIDE_FRACTION / radii, 1.0 / MAX_FULL_STRIDES);
  double shortest = sf_max(SHORTEST_STRIDE_FRACTION / radii, SF_PARALLEL_SINE);
  for (int i = 0; i < MAX_TRIES && move->remaining > 0; i++) {
    progress before = progress_of(move);
    if (take_stride(move, request, stride)) {
      continue;
    }
    if (!request->has_velocity) {
      return false;
    }
    go_back_to(move, &before);
    stride = sf_min(stride, move->remaining) / 2;
    if (stride < shortest) {
      return false;
    }
  }
  return move->remaining == 0;
}

/* ---- Leaving the ground ---- */

/* Goes straight on from the ground, along any walls and over any floors. Returns whether it met a floor. */
static bool fly_straight(sf_move *move, vec3 heading) {
  vec3 up = move->query->up;
  move->floor = vec_unit(vec_add_scaled(up, heading, -move->exit_climb));
  bool has_met_floor = false;
  for (int i = 0; i < SF_MAX_SWEEPS; i++) {
    vec3 horizontal = sf_clip_on_ground(move, horizontal_request(move), SF_CLIP_DISPLACEMENT);
    sf_hit hit;
    if (!sf_sweep_forward(move, sf_follow_plane(vec_scale(horizontal, move->remaining), move->floor, up),
                          &hit)) {
      break;
    }
    if (sf_is_gentle(move->query, hit.at.normal)) {
      has_met_floor = true;
      move->floor = hit.at.normal;
    } else if (!sf_add_obstacle(move, &hit, false)) {
      break;
    }
  }
  return has_met_floor;
}

/* The rest of the move, from the point at which the body leaves its ground. It goes straight on and then
 * falls, since one line to the same point would cut into the edge. */
static sf_touches fly_off(sf_move *move, const sf_request *request) {
  sf_run run = run_of(move, request);
  move->exit_climb = request->has_velocity ? sf_exit_climb(&run, &move->stance.ground) : 0;
  move->air_fraction = move->remaining;
  move->stance.ground.object = sf_ref_to(NULL);
  bool is_launched = !fly_straight(move, run.heading) && move->exit_climb > 0;
  sf_add_waypoint(move);
  return sf_fall(move, sf_own_fall(move->query->c, request, move->air_fraction),
                 is_launched ? SF_LAUNCHED : SF_FALLING);
}

/* For a walk that has used up its horizontal distance, and ended past an edge. This applies the downward part
 * of the move, which the ground was blocking, less what the walk has already gone down. */
static sf_touches drop_off(sf_move *move, const sf_request *request, const progress *start) {
  vec3 up = move->query->up;
  move->exit_climb = 0;
  move->air_fraction = 1;
  double walked_down = sf_min(vec_dot(vec_sub(move->stance.foot, start->stance.foot), up), 0);
  double depth = walked_down + sf_own_fall(move->query->c, request, 1) * start->remaining;
  return sf_fall(move, sf_max(depth, 0), SF_FALLING);
}

/* ---- Which walks are made again ---- */

static bool is_long(const sf_move *move, const progress *start) {
  return vec_length(horizontal_request(move)) * start->remaining >
         LONGEST_STRIDE_FRACTION * move->query->size;
}

/* For a walk that has ended on the ground. A long one may have been snapped down past a lip, or gone up a
 * steeper face and past its lip, so that neither of its ends shows that. */
static bool may_have_passed_lip(const sf_move *move, const sf_request *request, const progress *start) {
  vec3 horizontal = horizontal_request(move);
  bool has_climbed =
      vec_dot(horizontal, start->stance.ground.normal) < 0 || vec_dot(horizontal, move->floor) < 0;
  if (request->launch == 0 || !has_climbed || move->stage == SF_MOVE_HELD) {
    return false;
  }
  bool has_steepened = vec_dot(horizontal, vec_sub(move->floor, start->stance.ground.normal)) < 0;
  if ((has_steepened || move->step_offset < start->step_offset) && is_long(move, start)) {
    return true;
  }
  sf_run run = run_of(move, request);
  return sf_passes_lip(&run, &start->stance.ground, &move->stance.ground);
}

/* A long move that is not snapped down may still follow the ground in short strides, as it would at a higher
 * tick rate. But if it does reach a ledge, it is better left level than rolled round the edge. */
static bool follows_ground_in_strides(sf_move *move, const sf_request *request, const progress *start) {
  sf_move strides = *move;
  go_back_to(&strides, start);
  bool stays = walk_in_strides(&strides, request);
  if (stays) {
    *move = strides;
  }
  return stays;
}

/* For a walk that has ended in the air. A move with no velocity has no flight, but must not be left high
 * above a small bump whose slope it has followed. */
static bool has_left_slope(const sf_move *move, const sf_request *request, const progress *start) {
  sf_run run = run_of(move, request);
  double climb = sf_climb_on(&run, move->floor);
  return request->has_velocity ? fabs(climb) > SF_LEVEL_CLIMB
                               : climb > SF_LEVEL_CLIMB && is_long(move, start);
}

static sf_touches walk_or_leave(sf_move *move, const sf_request *request, const progress *start) {
  const sf_touches none = {NULL, 0};
  sf_walk(move);
  bool stands = sf_stands(&move->stance);
  if (stands ? may_have_passed_lip(move, request, start) : has_left_slope(move, request, start)) {
    go_back_to(move, start);
    return walk_in_strides(move, request) ? none : fly_off(move, request);
  }
  if (stands ||
      (request->has_velocity && is_long(move, start) && follows_ground_in_strides(move, request, start))) {
    return none;
  }
  return drop_off(move, request, start);
}

/* Whether the move has ended a fall, and not only a skip over rough ground. */
static bool has_ended_fall(const sf_move *move, const sf_request *request) {
  vec3 up = move->query->up;
  double gain_per_tick = fabs(vec_dot(request->acceleration, up)) * request->dt;
  return move->has_landed && request->has_velocity &&
         -vec_dot(request->start_velocity, up) > SHORTEST_FALL_TICKS * gain_per_tick;
}

/* The game sees only how a move ends. So a body that would land and leave again stays where it lands. */
sf_touches sf_move_on_ground(sf_move *move, const sf_request *request) {
  progress start = progress_of(move);
  sf_touches touches = walk_or_leave(move, request, &start);
  if (!sf_stands(&move->stance) && has_ended_fall(move, request)) {
    go_back_to(move, &start);
    move->floor = start.stance.ground.normal;
    move->remaining = 0;
  }
  return touches;
}
