#include "controller/move/slide.h"

bool sf_slide_advance(sf_slide *slide, vec3 delta, sf_hit *hit) {
  bool has_hit = sf_probe_sweep(slide->probe, SF_PHASE_SLIDE, slide->stance.foot, delta, hit);
  double fraction = has_hit ? hit->fraction : 1;
  slide->stance.foot = vec_add_scaled(slide->stance.foot, delta, fraction);
  slide->fraction *= 1 - fraction;
  if (has_hit && fraction > 0 && slide->waypoint_count < SF_MAX_SWEEPS) {
    slide->waypoints[slide->waypoint_count++] = slide->stance.foot;
  }
  return has_hit;
}

bool sf_slide_has_met(const sf_slide *slide, const sf_hit *hit, bool is_floor) {
  for (int i = 0; i < slide->obstacle_count; i++) {
    const sf_obstacle *known = &slide->obstacles[i];
    if (known->is_floor == is_floor && vec_equal(known->hit.at.normal, hit->at.normal)) {
      return true;
    }
  }
  return false;
}

bool sf_slide_add_obstacle(sf_slide *slide, const sf_hit *hit, bool is_floor) {
  /* Half the room is kept for the obstacles that hold the body back. */
  if (slide->obstacle_count >= (is_floor ? SF_MAX_OBSTACLES / 2 : SF_MAX_OBSTACLES) ||
      sf_slide_has_met(slide, hit, is_floor)) {
    return false;
  }
  sf_obstacle *obstacle = &slide->obstacles[slide->obstacle_count++];
  *obstacle = (sf_obstacle){*hit, is_floor};
  obstacle->hit.fraction = 1 - slide->fraction;
  return true;
}

double sf_slide_retreat(const sf_slide *slide, const sf_hit *hit) {
  const sf_controller *c = slide->probe->c;
  const sf_object *object = sf_hit_object(hit);
  if (object->type == SF_STATIC) {
    return 0;
  }
  vec3 frame = sf_is_grounded(c) ? c->state.ground_velocity : VEC_ZERO;
  return sf_min(vec_dot(vec_sub(sf_object_velocity_at(object, hit->at.point), frame), hit->at.normal), 0);
}
