/* On the ground a move keeps its level direction, and its height follows the floor. */
#include "controller/planes.h"
#include "controller/slide.h"

/* An obstacle this close to parallel with the floor (the sine) cannot be walked into. */
#define PARALLEL_SINE 1e-12

/* With the height tied to the floor, every obstacle acts as an upright wall along its crease with the
 * floor: steep faces and low ceilings too. */
vec3 sf_clip_on_ground(const sf_slide *slide, vec3 level, bool is_velocity) {
  if (slide->obstacle_count == 0) {
    return level;
  }
  vec3 up = slide->probe->up;
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < slide->obstacle_count; i++) {
    const sf_hit *hit = &slide->obstacles[i].hit;
    double lean = vec_dot(hit->at.normal, up) / vec_dot(slide->floor, up);
    vec3 wall = vec_flatten(vec_add_scaled(hit->at.normal, slide->floor, -lean), up);
    double length = vec_length(wall);
    if (!slide->obstacles[i].is_floor && length > PARALLEL_SINE) {
      sf_planes_add(&walls, vec_scale(wall, 1 / length),
                    is_velocity ? sf_slide_retreat(slide, hit) / length : 0);
    }
  }
  return sf_planes_clip(&walls, level);
}

typedef struct walk {
  sf_slide *slide;
  vec3 level;
  sf_surface footing;
  bool may_step, has_stepped, was_blocked_after_step;
} walk;

/* False when the walk is over. */
static bool meet(walk *w, const sf_hit *hit) {
  sf_slide *slide = w->slide;
  if (sf_probe_is_walkable(slide->probe, hit) && hit->at.on_face) {
    slide->floor = hit->at.normal;
    w->footing = sf_hit_surface(hit);
    sf_slide_add_obstacle(slide, hit, true);
    return true;
  }
  double offset = slide->step_offset;
  if (w->may_step && sf_step_up(slide, hit, &w->footing)) {
    w->has_stepped |= slide->step_offset != offset;
    return true;
  }
  w->was_blocked_after_step = w->has_stepped;
  /* On a new floor an old obstacle makes a new crease, so meeting it again is no dead end. */
  return sf_slide_add_obstacle(slide, hit, false) || hit->fraction > 0;
}

static void slide_along_floor(walk *w) {
  sf_slide *slide = w->slide;
  for (int i = 0; i < SF_MAX_SWEEPS; i++) {
    vec3 level = vec_scale(sf_clip_on_ground(slide, w->level, false), slide->share);
    sf_hit hit;
    if (!sf_slide_advance(slide, sf_follow_plane(level, slide->floor, slide->probe->up), &hit) ||
        !meet(w, &hit)) {
      break;
    }
  }
  slide->share = 0;
}

/* False if it stepped, but came down on the near side of the obstacle or on top of something too high. */
static bool settle(walk *w, double start_height) {
  sf_slide *slide = w->slide;
  const sf_probe *probe = slide->probe;
  sf_stance *stance = &slide->stance;
  sf_arrival arrival = {w->level, &w->footing};
  if (!w->has_stepped && sf_find_ground(probe, &arrival, stance)) {
    return true;
  }
  double height = vec_dot(stance->foot, probe->up);
  vec3 obstacle;
  if (!sf_snap_down(probe, &arrival, sf_max(height - start_height, 0), stance, &obstacle)) {
    return !w->has_stepped || vec_dot(obstacle, w->level) >= 0 ||
           sf_probe_refuse(probe, SF_REFUSED_NO_LANDING);
  }
  slide->step_offset += vec_dot(stance->foot, probe->up) - height;
  return !w->has_stepped ||
         sf_rise_from(probe, w->footing, stance->ground.contact.point) <= sf_step_limit(probe) ||
         sf_probe_refuse(probe, SF_REFUSED_TOO_HIGH);
}

static bool try_walk(walk *w, sf_slide *slide, bool may_step) {
  vec3 up = slide->probe->up;
  double start_height = vec_dot(slide->stance.foot, up);
  *w = (walk){slide, vec_flatten(slide->wish, up), slide->stance.ground.footing, may_step, false, false};
  slide->floor = slide->stance.ground.normal;
  slide_along_floor(w);
  return settle(w, start_height);
}

void sf_walk(sf_slide *slide) {
  sf_stance start = slide->stance;
  double share = slide->share;
  int obstacle_count = slide->obstacle_count, waypoint_count = slide->waypoint_count;
  walk w;
  bool has_landed = try_walk(&w, slide, true);
  if (has_landed && !w.was_blocked_after_step) {
    return;
  }
  /* A step wins only if it lands and gets further than plain sliding. */
  sf_slide plain = *slide;
  plain.stance = start;
  plain.share = share;
  plain.step_offset = 0;
  plain.obstacle_count = obstacle_count;
  plain.waypoint_count = waypoint_count;
  try_walk(&w, &plain, false);
  double lead = vec_dot(vec_sub(slide->stance.foot, plain.stance.foot), vec_unit(w.level));
  if (!has_landed || lead <= sf_refine_tolerance(slide->probe->body, start.foot)) {
    *slide = plain;
  }
}
