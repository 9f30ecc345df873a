#include "controller/move/planes.h"
#include "controller/move/slide.h"

/* Takes from the level part whatever the steep faces would turn into height. */
static vec3 without_climbing(const sf_slide *slide, vec3 motion) {
  vec3 up = slide->probe->up;
  double upward = vec_dot(motion, up);
  bool has_steep = false;
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < slide->obstacle_count; i++) {
    vec3 normal = slide->obstacles[i].hit.at.normal, level = vec_flatten(normal, up);
    double lean = vec_dot(normal, up), length = vec_length(level);
    if (!slide->obstacles[i].is_floor && lean > -SF_HORIZONTAL_SINE && length > SF_HORIZONTAL_SINE) {
      sf_planes_add(&walls, vec_scale(level, 1 / length), -sf_max(lean, 0) * sf_max(upward, 0) / length);
      has_steep |= lean > SF_HORIZONTAL_SINE;
    }
  }
  return has_steep ? vec_add_scaled(sf_planes_clip(&walls, vec_flatten(motion, up)), up, upward) : motion;
}

vec3 sf_clip_in_air(const sf_slide *slide, vec3 motion, bool is_velocity) {
  if (slide->obstacle_count == 0) {
    return motion;
  }
  sf_planes planes;
  planes.count = 0;
  for (int i = 0; i < slide->obstacle_count; i++) {
    const sf_hit *hit = &slide->obstacles[i].hit;
    if (!slide->obstacles[i].is_floor) {
      sf_planes_add(&planes, hit->at.normal, is_velocity ? sf_slide_retreat(slide, hit) : 0);
    }
  }
  return sf_planes_clip(&planes, slide->climbs_steep ? motion : without_climbing(slide, motion));
}

/* The wish, not what is left of it, says whether the body is heading off an edge. */
static bool look_for_ground(sf_slide *slide) {
  return sf_find_ground(slide->probe, &(sf_arrival){slide->wish, NULL}, &slide->stance);
}

void sf_fly(sf_slide *slide) {
  sf_hit hit;
  for (int i = 0; i < SF_MAX_SWEEPS; i++) {
    if (!sf_slide_advance(slide, vec_scale(sf_clip_in_air(slide, slide->wish, false), slide->fraction),
                          &hit)) {
      break;
    }
    bool lands = vec_dot(hit.at.normal, slide->probe->up) > SF_HORIZONTAL_SINE && look_for_ground(slide);
    bool may_go_on = sf_slide_add_obstacle(slide, &hit, lands);
    if (lands) {
      return;
    }
    if (!may_go_on) {
      break;
    }
  }
  slide->fraction = 0;
  look_for_ground(slide);
}

void sf_drop(sf_slide *slide, double depth) {
  sf_hit hit;
  bool has_hit = depth > 0 && sf_slide_advance(slide, vec_scale(slide->probe->up, -depth), &hit);
  bool lands = look_for_ground(slide);
  if (has_hit) {
    sf_slide_add_obstacle(slide, &hit, lands);
  }
}
