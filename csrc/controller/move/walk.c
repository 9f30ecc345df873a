/* On the ground a move keeps its level direction, and its height follows the floor. */
#include "controller/move/planes.h"
#include "controller/move/slide.h"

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
  double reach; /* the level distance that it has to spend */
  sf_surface step_base;
  bool may_step, was_perched, has_stepped, was_blocked_after_step;
  bool has_slipped; /* it ended over a steep face that it is pushing against */
} walk;

/* False when the walk is over. */
static bool meet(walk *w, const sf_hit *hit) {
  sf_slide *slide = w->slide;
  if (sf_probe_is_walkable(slide->probe, hit) && hit->at.on_face) {
    /* A floor that it is straight back at cannot be followed: something overhead turns the body off it. */
    if (hit->fraction == 0 && sf_slide_has_met(slide, hit, true)) {
      return sf_slide_add_obstacle(slide, hit, false);
    }
    slide->floor = hit->at.normal;
    w->step_base = sf_hit_surface(hit);
    sf_slide_add_obstacle(slide, hit, true);
    return true;
  }
  double offset = slide->step_offset;
  if (w->may_step && sf_step_up(slide, hit, &w->step_base)) {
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
    vec3 level = vec_scale(sf_clip_on_ground(slide, w->level, false), slide->fraction);
    sf_hit hit;
    if (!sf_slide_advance(slide, sf_follow_plane(level, slide->floor, slide->probe->up), &hit) ||
        !meet(w, &hit)) {
      break;
    }
  }
  slide->fraction = 0;
}

/* A step that finds no ground stands only if the body got past the obstacle, and then it is lowered as far
 * as it can go. */
static bool come_down_beyond(walk *w, vec3 way, const sf_landing *landing) {
  sf_slide *slide = w->slide;
  if (landing->has_obstacle && vec_dot(landing->obstacle, way) <= SF_HORIZONTAL_SINE * vec_length(way)) {
    return sf_probe_refuse(slide->probe, SF_REFUSED_NO_LANDING);
  }
  double drop = sf_min(landing->drop, slide->step_offset);
  slide->stance.foot = vec_add_scaled(slide->stance.foot, slide->probe->up, -drop);
  slide->step_offset -= drop;
  return true;
}

/* Walking along the foot of a steep face, the straight way down may meet the face before the floor. The body
 * then follows the face, unless that would take it further than it asked to go. */
static void slip_to_ground(walk *w, vec3 start, double depth) {
  sf_slide *slide = w->slide, slip = {.probe = slide->probe, .fraction = 1, .stance = slide->stance};
  vec3 up = slide->probe->up;
  slip.wish = vec_scale(up, -depth);
  sf_fly(&slip);
  if (!sf_stands(&slip.stance) || vec_length(vec_flatten(vec_sub(slip.stance.foot, start), up)) > w->reach) {
    return;
  }
  slide->step_offset += vec_dot(vec_sub(slip.stance.foot, slide->stance.foot), up);
  slide->stance = slip.stance;
}

/* False if it stepped, but came down on the near side of the obstacle or on top of something too high. */
static bool settle(walk *w, vec3 start) {
  sf_slide *slide = w->slide;
  const sf_probe *probe = slide->probe;
  sf_stance *stance = &slide->stance;
  vec3 way = vec_sub(stance->foot, start);
  double raised = vec_dot(way, probe->up);
  way = vec_flatten(way, probe->up);
  /* Less than this is rounding, and has no direction. */
  sf_arrival arrival = {vec_largest(way) > sf_refine_tolerance(probe->body, start) ? way : VEC_ZERO,
                        &w->step_base};
  if (!w->has_stepped && sf_find_ground(probe, &arrival, stance)) {
    return true;
  }
  sf_landing landing;
  if (!sf_snap_down(probe, &arrival, sf_max(raised, 0), stance, &landing)) {
    w->has_slipped = landing.has_obstacle && vec_dot(landing.obstacle, w->level) < 0;
    if (w->has_stepped) {
      return come_down_beyond(w, arrival.motion, &landing);
    }
    if (w->has_slipped && !w->was_perched) {
      slip_to_ground(w, start, sf_max(raised, 0) + sf_snap_limit(probe));
    }
    return true;
  }
  slide->step_offset -= landing.drop;
  return !w->has_stepped ||
         sf_rise_from(probe, w->step_base, stance->ground.contact.point) <= sf_step_limit(probe) ||
         sf_probe_refuse(probe, SF_REFUSED_TOO_HIGH);
}

static bool try_walk(walk *w, sf_slide *slide, bool may_step) {
  vec3 start = slide->stance.foot;
  *w = (walk){.slide = slide,
              .level = vec_flatten(slide->wish, slide->probe->up),
              .step_base = slide->stance.ground.step_base,
              .may_step = may_step};
  w->was_perched = !sf_probe_is_gentle(slide->probe, slide->stance.ground.contact.normal);
  w->reach = vec_length(w->level) * slide->fraction;
  slide->floor = slide->stance.ground.normal;
  slide_along_floor(w);
  return settle(w, start);
}

/* A step wins only if it lands and gets further than plain sliding. */
static void walk_best_way(walk *w, sf_slide *slide, const sf_stance *start) {
  double fraction = slide->fraction;
  int obstacle_count = slide->obstacle_count, waypoint_count = slide->waypoint_count;
  bool has_landed = try_walk(w, slide, true);
  if (has_landed && !w->was_blocked_after_step) {
    return;
  }
  sf_slide plain = *slide;
  plain.stance = *start;
  plain.fraction = fraction;
  plain.step_offset = 0;
  plain.obstacle_count = obstacle_count;
  plain.waypoint_count = waypoint_count;
  walk plain_walk;
  try_walk(&plain_walk, &plain, false);
  double lead = vec_dot(vec_sub(slide->stance.foot, plain.stance.foot), vec_unit(w->level));
  if (!has_landed || lead <= sf_refine_tolerance(slide->probe->body, start->foot)) {
    *slide = plain;
    w->has_slipped = plain_walk.has_slipped;
  }
}

void sf_walk(sf_slide *slide) {
  sf_stance start = slide->stance;
  walk w;
  walk_best_way(&w, slide, &start);
  /* Part way up something that turns out to be no step, it waits. Slipping off, it would only climb again. */
  if (w.has_slipped && w.was_perched) {
    slide->stance = start;
    slide->step_offset = 0;
    slide->is_held = true;
  }
}
