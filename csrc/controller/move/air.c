#include "controller/move/air.h"

#include "controller/move/ground.h"
#include "controller/move/planes.h"

/* Removes the horizontal motion that the steep faces would turn into height. */
static vec3 without_climbing(const sf_move *move, vec3 motion) {
  vec3 up = move->query->up;
  double upward = vec_dot(motion, up);
  bool has_steep = false;
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    vec3 normal = move->obstacles[i].hit.at.normal, horizontal = vec_flatten(normal, up);
    double lean = vec_dot(normal, up), length = vec_length(horizontal);
    if (!move->obstacles[i].is_floor && lean > -SF_HORIZONTAL_SINE && length > SF_HORIZONTAL_SINE) {
      /* The face leans away, so a rising body gains room and may move in that far. */
      sf_planes_add(&walls, vec_scale(horizontal, 1 / length), -sf_max(lean, 0) * sf_max(upward, 0) / length);
      has_steep |= lean > SF_HORIZONTAL_SINE;
    }
  }
  return has_steep ? vec_add_scaled(sf_planes_clip(&walls, vec_flatten(motion, up)), up, upward) : motion;
}

vec3 sf_clip_in_air(const sf_move *move, vec3 motion, sf_clipping clipping) {
  if (move->obstacle_count == 0) {
    return motion;
  }
  sf_planes planes;
  planes.count = 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_hit *hit = &move->obstacles[i].hit;
    if (!move->obstacles[i].is_floor) {
      sf_planes_add(&planes, hit->at.normal,
                    clipping == SF_CLIP_VELOCITY ? sf_min_normal_velocity(move, hit) : 0);
    }
  }
  return sf_planes_clip(&planes, move->climbs_steep ? motion : without_climbing(move, motion));
}

/* The requested displacement, not the clipped one, says whether the body is heading off an edge. */
static sf_touches try_to_land(sf_move *move) {
  const sf_body_query *query = move->query;
  sf_touches touches = sf_find_touches(query, move->stance.foot, query->tolerance, move->scratch);
  sf_choose_ground(query, &(sf_approach){move->requested, NULL}, touches, &move->stance);
  return touches;
}

sf_touches sf_move_in_air(sf_move *move) {
  for (int i = 0; i < SF_MAX_SWEEPS; i++) {
    vec3 clipped = sf_clip_in_air(move, move->requested, SF_CLIP_DISPLACEMENT);
    sf_hit hit;
    if (!sf_sweep_forward(move, vec_scale(clipped, move->remaining), &hit)) {
      break;
    }
    if (vec_dot(hit.at.normal, move->query->up) > SF_HORIZONTAL_SINE) {
      sf_touches touches = try_to_land(move);
      if (sf_stands(&move->stance)) {
        sf_add_obstacle(move, &hit, true);
        return touches;
      }
    }
    if (!sf_add_obstacle(move, &hit, false)) {
      break;
    }
  }
  move->remaining = 0;
  return try_to_land(move);
}

/* Applies the downward part of the move, which the ground was blocking, less what the walk has already gone
 * down. The body falls straight: sliding would add to a horizontal distance that is already used up. */
sf_touches sf_fall_off_edge(sf_move *move, vec3 start, double remaining) {
  vec3 up = move->query->up;
  double walked_down = sf_min(vec_dot(vec_sub(move->stance.foot, start), up), 0);
  double depth = walked_down - vec_dot(move->requested, up) * remaining;
  sf_hit hit;
  bool has_hit = depth > 0 && sf_sweep_forward(move, vec_scale(up, -depth), &hit);
  sf_touches touches = try_to_land(move);
  if (has_hit) {
    sf_add_obstacle(move, &hit, sf_stands(&move->stance));
  }
  return touches;
}
