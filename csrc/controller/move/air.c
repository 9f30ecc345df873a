#include "controller/move/air.h"

#include "controller/move/brush.h"
#include "controller/move/flat_foot.h"
#include "controller/move/ground.h"
#include "controller/move/planes.h"

/* Vertical motion of which less than this fraction gets past its obstacles is blocked. */
#define BLOCKED_FRACTION SF_DETAIL_FRACTION

/* Which of the obstacles clip a motion. */
typedef bool obstacle_test(const sf_obstacle *obstacle);

static bool is_in_the_way(const sf_obstacle *obstacle) {
  return !obstacle->is_floor && !obstacle->is_passed;
}

static bool is_deflecting(const sf_obstacle *obstacle) {
  return !obstacle->is_floor && !obstacle->is_brushed;
}

/* Removes the horizontal motion that the steep faces would turn into height. */
static vec3 without_climbing(const sf_move *move, vec3 motion, obstacle_test *counts) {
  vec3 up = move->query->up;
  double upward = vec_dot(motion, up);
  bool has_steep = false;
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    vec3 normal = move->obstacles[i].hit.at.normal, horizontal = vec_flatten(normal, up);
    double lean = vec_dot(normal, up), length = vec_length(horizontal);
    if (counts(&move->obstacles[i]) && lean > -SF_HORIZONTAL_SINE && length > SF_HORIZONTAL_SINE) {
      /* The face leans away, so a rising body gains room and may move in that far. */
      sf_planes_add(&walls, vec_scale(horizontal, 1 / length), -sf_max(lean, 0) * sf_max(upward, 0) / length);
      has_steep |= lean > SF_HORIZONTAL_SINE;
    }
  }
  return has_steep ? vec_add_scaled(sf_planes_clip(&walls, vec_flatten(motion, up)), up, upward) : motion;
}

static vec3 clip(const sf_move *move, vec3 motion, sf_clipping clipping, obstacle_test *counts) {
  if (move->obstacle_count == 0) {
    return motion;
  }
  sf_planes planes;
  planes.count = 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_hit *hit = &move->obstacles[i].hit;
    if (counts(&move->obstacles[i])) {
      sf_planes_add(&planes, hit->at.normal,
                    clipping == SF_CLIP_VELOCITY ? sf_min_normal_velocity(move, hit) : 0);
    }
  }
  return sf_planes_clip(&planes, move->climbs_steep ? motion : without_climbing(move, motion, counts));
}

vec3 sf_clip_velocity_in_air(const sf_move *move, vec3 velocity) {
  vec3 up = move->query->up, deflected = clip(move, velocity, SF_CLIP_VELOCITY, is_in_the_way);
  /* Edges that leave the body no way past do stop it. */
  if (move->deflects || fabs(vec_dot(deflected, up)) < BLOCKED_FRACTION * fabs(vec_dot(velocity, up))) {
    return deflected;
  }
  return clip(move, sf_velocity_after_brushes(move, velocity), SF_CLIP_VELOCITY, is_deflecting);
}

/* The requested displacement, not the clipped one, says whether the body is heading off an edge. */
static sf_touches try_to_land(sf_move *move, vec3 start) {
  const sf_body_query *query = move->query;
  if (sf_has_flat_foot(query) && sf_land_flat(move, start)) {
    return (sf_touches){NULL, 0};
  }
  sf_touches touches = sf_find_touches(query, move->stance.foot, query->tolerance, move->scratch);
  sf_choose_ground(query, &(sf_approach){move->requested, NULL}, touches, &move->stance);
  return touches;
}

/* Sweeps what is left of the move. Returns whether that hit something. A slide along a brushed edge stops
 * early, once the body can pass, and leaves the rest. */
static bool sweep_on(sf_move *move, sf_hit *hit) {
  vec3 delta = vec_scale(clip(move, move->requested, SF_CLIP_DISPLACEMENT, is_in_the_way), move->remaining);
  sf_obstacle *last = move->obstacle_count > 0 ? &move->obstacles[move->obstacle_count - 1] : NULL;
  bool is_brushing = last != NULL && last->is_brushed && !last->is_passed;
  double part = is_brushing ? sf_fraction_to_pass(move, last, delta) : 1;
  if (!is_brushing || part >= 1) {
    return sf_sweep_forward(move, delta, hit);
  }
  double held_back = move->remaining * (1 - part);
  move->remaining -= held_back;
  bool has_hit = sf_sweep_forward(move, vec_scale(delta, part), hit);
  move->remaining += held_back;
  if (!has_hit) {
    last->is_passed = true;
    sf_add_waypoint(move);
  }
  return has_hit;
}

/* A sweep follows the chord of the body's arc, which may cut into an edge that the body is flying away from.
 * This tries the other way round the arc: straight on, and then down. If that is free, the move is used up.
 */
static bool arcs_past(sf_move *move, vec3 start, const sf_hit *edge) {
  vec3 corner = vec_add(start, move->lead), fall = vec_sub(move->requested, move->lead);
  sf_hit hit;
  if (edge->at.on_face || vec_dot(move->lead, edge->at.normal) <= 0 ||
      sf_sweep_body(move->query, SF_SWEEP_SLIDE, start, move->lead, &hit) ||
      sf_sweep_body(move->query, SF_SWEEP_SLIDE, corner, fall, &hit)) {
    return false;
  }
  move->stance.foot = vec_add(start, move->requested);
  return true;
}

sf_touches sf_move_in_air(sf_move *move) {
  vec3 start = move->stance.foot;
  for (int i = 0; i < SF_MAX_SWEEPS && move->remaining > 0; i++) {
    sf_hit hit;
    if (!sweep_on(move, &hit)) {
      continue;
    }
    if (i == 0 && arcs_past(move, start, &hit)) {
      break;
    }
    if (vec_dot(hit.at.normal, move->query->up) > SF_HORIZONTAL_SINE) {
      sf_touches touches = try_to_land(move, start);
      if (sf_stands(&move->stance)) {
        sf_add_obstacle(move, &hit, true);
        return touches;
      }
    }
    if (!sf_add_obstacle(move, &hit, false)) {
      break;
    }
    move->obstacles[move->obstacle_count - 1].is_brushed = sf_is_brush(move, &hit);
  }
  move->remaining = 0;
  return try_to_land(move, start);
}

sf_touches sf_fall(sf_move *move, double depth, sf_flight flight) {
  vec3 start = move->stance.foot;
  sf_hit hit;
  bool has_hit = sf_sweep_forward(move, vec_scale(move->query->up, -depth), &hit);
  if (flight == SF_LAUNCHED && !has_hit) {
    return (sf_touches){NULL, 0};
  }
  sf_touches touches = try_to_land(move, start);
  if (has_hit) {
    sf_add_obstacle(move, &hit, sf_stands(&move->stance));
  }
  return touches;
}
