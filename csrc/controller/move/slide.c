#include "controller/move/slide.h"

void sf_add_waypoint(sf_move *move) {
  if (move->waypoint_count < SF_MAX_SWEEPS) {
    move->waypoints[move->waypoint_count++] = move->stance.foot;
  }
}

bool sf_sweep_forward(sf_move *move, vec3 delta, sf_hit *hit) {
  bool has_hit = sf_sweep_body(move->query, SF_SWEEP_SLIDE, move->stance.foot, delta, hit);
  double fraction = has_hit ? hit->fraction : 1;
  move->stance.foot = vec_add_scaled(move->stance.foot, delta, fraction);
  move->remaining *= 1 - fraction;
  if (has_hit && fraction > 0) {
    sf_add_waypoint(move);
  }
  return has_hit;
}

bool sf_has_obstacle(const sf_move *move, const sf_hit *hit, bool is_floor) {
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_obstacle *known = &move->obstacles[i];
    if (known->is_floor == is_floor && vec_equal(known->hit.at.normal, hit->at.normal)) {
      return true;
    }
  }
  return false;
}

bool sf_add_obstacle(sf_move *move, const sf_hit *hit, bool is_floor) {
  /* Half the list is kept for the obstacles that block the body. */
  if (move->obstacle_count >= (is_floor ? SF_MAX_OBSTACLES / 2 : SF_MAX_OBSTACLES) ||
      sf_has_obstacle(move, hit, is_floor)) {
    return false;
  }
  sf_obstacle *obstacle = &move->obstacles[move->obstacle_count++];
  *obstacle = (sf_obstacle){.hit = *hit, .foot = move->stance.foot, .is_floor = is_floor};
  obstacle->hit.fraction = 1 - move->remaining;
  return true;
}

double sf_min_normal_velocity(const sf_move *move, const sf_hit *hit) {
  const sf_object *object = sf_hit_object(hit);
  if (object->type == SF_STATIC) {
    return 0;
  }
  vec3 relative = vec_sub(sf_object_velocity_at(object, hit->at.point), sf_frame_velocity(move->query->c));
  return sf_min(vec_dot(relative, hit->at.normal), 0);
}
