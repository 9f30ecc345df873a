#include "controller/move/walk.h"

#include "controller/move/air.h"
#include "controller/move/edges.h"
#include "controller/move/ground.h"
#include "controller/move/planes.h"
#include "controller/move/step.h"

/* How far an attempt has got with stepping. It starts in one of the first two, and only goes down the list.
 */
typedef enum stepping {
  STEPS_FORBIDDEN, /* it stays here */
  NO_STEP_YET,
  STEPPED,
  STEPPED_THEN_BLOCKED,
} stepping;

typedef enum walk_result {
  WALK_DONE,        /* it is on the ground, or has walked off an edge */
  WALK_SLIPS_BACK,  /* it ended over a steep face, which would take it back to behind its start */
  WALK_STEP_FAILED, /* it stepped, but came down on the near side of the obstacle or on something too high */
} walk_result;

/* One attempt at the walk. */
typedef struct attempt {
  sf_move *move;
  vec3 start;
  vec3 horizontal;     /* of the requested displacement */
  double max_distance; /* the horizontal distance that it has to use up */
  sf_surface step_base;
  stepping stepping;
  bool has_met_floor;
} attempt;

static bool has_stepped(const attempt *a) {
  return a->stepping >= STEPPED;
}

/* The height is tied to the floor, so every obstacle acts as a vertical wall along its crease with the floor.
 * That goes for steep faces and low ceilings too. */
vec3 sf_clip_on_ground(const sf_move *move, vec3 horizontal, sf_clipping clipping) {
  if (move->obstacle_count == 0) {
    return horizontal;
  }
  vec3 up = move->query->up;
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_hit *hit = &move->obstacles[i].hit;
    double lean = vec_dot(hit->at.normal, up) / vec_dot(move->floor, up);
    vec3 wall = vec_flatten(vec_add_scaled(hit->at.normal, move->floor, -lean), up);
    double length = vec_length(wall);
    /* An obstacle that is parallel to the floor has no crease, and cannot be walked into. */
    if (!move->obstacles[i].is_floor && length > SF_NEGLIGIBLE) {
      sf_planes_add(&walls, vec_scale(wall, 1 / length),
                    clipping == SF_CLIP_VELOCITY ? sf_min_normal_velocity(move, hit) / length : 0);
    }
  }
  return sf_planes_clip(&walls, horizontal);
}

/* ---- Forward ---- */

/* A hit is a new floor, a step or a wall. Returns whether the walk can go on. */
static bool handle_hit(attempt *a, const sf_hit *hit) {
  sf_move *move = a->move;
  if (sf_is_walkable(move->query, hit) && hit->at.on_face) {
    /* If the body hits the same floor again at once, something overhead keeps it from going up that floor. */
    if (hit->fraction == 0 && a->has_met_floor && sf_has_obstacle(move, hit, true)) {
      return sf_add_obstacle(move, hit, false);
    }
    move->floor = hit->at.normal;
    a->has_met_floor = true;
    a->step_base = sf_hit_surface(hit);
    sf_add_obstacle(move, hit, true);
    return true;
  }
  double offset = move->step_offset;
  if (a->stepping != STEPS_FORBIDDEN && sf_step_up(move, hit, &a->step_base)) {
    if (a->stepping == NO_STEP_YET && move->step_offset != offset) {
      a->stepping = STEPPED;
    }
    return true;
  }
  if (a->stepping == STEPPED) {
    a->stepping = STEPPED_THEN_BLOCKED;
  }
  /* On a new floor an old obstacle makes a new crease, so hitting it again is not a dead end. */
  return sf_add_obstacle(move, hit, false) || hit->fraction > 0;
}

/* What is left of the walk. With no ground snapping, the body goes straight on where the floor slopes away,
 * unless its own fall has just brought it down onto that floor. */
static vec3 next_leg(const attempt *a) {
  sf_move *move = a->move;
  const sf_body_query *query = move->query;
  vec3 horizontal = sf_clip_on_ground(move, a->horizontal, SF_CLIP_DISPLACEMENT);
  if (!sf_snaps(&query->c->settings) && !move->has_landed && vec_dot(horizontal, move->floor) > 0) {
    move->floor = query->up;
    horizontal = sf_clip_on_ground(move, a->horizontal, SF_CLIP_DISPLACEMENT);
  }
  return sf_follow_plane(vec_scale(horizontal, move->remaining), move->floor, query->up);
}

static void slide_along_floor(attempt *a) {
  sf_move *move = a->move;
  for (int i = 0; i < SF_MAX_SWEEPS; i++) {
    sf_hit hit;
    if (!sf_sweep_forward(move, next_leg(a), &hit) || !handle_hit(a, &hit)) {
      break;
    }
  }
  move->remaining = 0;
}

/* ---- Down ---- */

/* A step that finds no ground counts only if the body got past the obstacle. The lift is then undone as far
 * as there is room. */
static bool come_down_past_obstacle(sf_move *move, vec3 walked, const sf_snap *snap) {
  if (snap->is_blocked && vec_dot(snap->normal, walked) <= SF_HORIZONTAL_SINE * vec_length(walked)) {
    return sf_refuse_step(move->query->c, SF_REFUSED_NO_LANDING);
  }
  double drop = sf_min(snap->drop, move->step_offset);
  move->stance.foot = vec_add_scaled(move->stance.foot, move->query->up, -drop);
  move->step_offset -= drop;
  return true;
}

/* Whether a slip would undo the walk: it ends no further on than the walk began, and the next walks would not
 * go on from there either. */
static bool slips_back(const attempt *a, sf_move *slip, vec3 walked) {
  for (int i = 0; i < a->move->obstacle_count; i++) {
    sf_add_obstacle(slip, &a->move->obstacles[i].hit, a->move->obstacles[i].is_floor);
  }
  vec3 progress = vec_flatten(vec_sub(slip->stance.foot, a->start), slip->query->up);
  vec3 next = sf_clip_on_ground(slip, a->horizontal, SF_CLIP_DISPLACEMENT);
  return vec_dot(progress, a->horizontal) <= 0 &&
         (vec_dot(progress, walked) <= 0 || vec_dot(progress, next) <= 0);
}

/* Along the bottom of a steep face, a straight snap may hit the face before the floor. The body then slides
 * down the face, unless that would take it further than it asked to go. */
static walk_result after_blocked_snap(const attempt *a, vec3 walked, double raised, const sf_snap *snap) {
  sf_move *move = a->move, slip;
  vec3 up = move->query->up;
  double depth = raised + sf_snap_limit(move->query);
  /* A shorter slip than a radius may not show where it leads. */
  sf_begin_move(&slip, move->query, move->scratch, vec_scale(up, -sf_max(depth, move->query->size)), false);
  slip.stance = move->stance;
  slip.floor = up;
  sf_move_in_air(&slip);
  if (slips_back(a, &slip, walked)) {
    return WALK_SLIPS_BACK;
  }
  double distance = vec_length(vec_flatten(vec_sub(slip.stance.foot, a->start), up));
  double drop = vec_dot(vec_sub(move->stance.foot, slip.stance.foot), up);
  if (vec_dot(snap->normal, a->horizontal) < 0 && sf_stands(&slip.stance) && distance <= a->max_distance &&
      drop <= depth) {
    move->step_offset -= drop;
    move->stance = slip.stance;
  }
  return WALK_DONE;
}

static walk_result after_failed_snap(const attempt *a, vec3 walked, double raised, const sf_snap *snap) {
  if (has_stepped(a) && !come_down_past_obstacle(a->move, walked, snap)) {
    return WALK_STEP_FAILED;
  }
  return snap->is_blocked ? after_blocked_snap(a, walked, raised, snap) : WALK_DONE;
}

static walk_result come_down(const attempt *a) {
  sf_move *move = a->move;
  const sf_body_query *query = move->query;
  sf_stance *stance = &move->stance;
  vec3 displacement = vec_sub(stance->foot, a->start), walked = vec_flatten(displacement, query->up);
  /* A shorter walk than this is only rounding, and has no direction. */
  bool has_direction = vec_largest(walked) > sf_refine_tolerance(query->body, a->start);
  sf_approach approach = {has_direction ? walked : VEC_ZERO, &a->step_base};
  if (!has_stepped(a) && sf_find_ground(query, &approach, stance, move->scratch)) {
    return WALK_DONE;
  }
  double raised = sf_max(vec_dot(displacement, query->up), 0);
  sf_snap snap = sf_snap_down(query, &approach, raised, stance, move->scratch);
  if (!snap.has_landed) {
    return after_failed_snap(a, approach.motion, raised, &snap);
  }
  move->step_offset -= snap.drop;
  if (has_stepped(a) &&
      sf_step_rise(query, a->step_base, stance->ground.contact.point) > sf_step_limit(query)) {
    sf_refuse_step(query->c, SF_REFUSED_TOO_HIGH);
    return WALK_STEP_FAILED;
  }
  return WALK_DONE;
}

/* ---- The whole walk ---- */

static walk_result try_walk(attempt *a, sf_move *move, stepping first_state) {
  const sf_ground *ground = &move->stance.ground;
  a->move = move;
  a->start = move->stance.foot;
  a->horizontal = vec_flatten(move->requested, move->query->up);
  a->max_distance = vec_length(a->horizontal) * move->remaining;
  a->step_base = ground->step_base;
  a->stepping = first_state;
  a->has_met_floor = false;
  move->floor = ground->normal;
  slide_along_floor(a);
  move->has_stepped = has_stepped(a);
  return come_down(a);
}

/* A pushable body that blocks a step must still be shoved, though the walk without the step never meets it.
 * One that is further on than the step does not count. */
static void keep_pushable_obstacles(const sf_move *stepped, sf_move *plain) {
  for (int i = 0; i < stepped->obstacle_count && plain->obstacle_count < SF_MAX_OBSTACLES; i++) {
    sf_object *object = sf_hit_object(&stepped->obstacles[i].hit);
    vec3 beyond = vec_flatten(vec_sub(stepped->obstacles[i].foot, plain->stance.foot), plain->query->up);
    if (object->type == SF_CONTROLLER && sf_as_controller(object)->settings.is_pushable &&
        vec_length(beyond) <= plain->query->size) {
      plain->obstacles[plain->obstacle_count++] = stepped->obstacles[i];
    }
  }
}

/* If a step fails or is blocked, the walk is tried again without steps. The step wins only if it gets
 * further. */
static walk_result walk_best_way(sf_move *move, const sf_stance *start) {
  double remaining = move->remaining;
  int obstacle_count = move->obstacle_count, waypoint_count = move->waypoint_count;
  attempt first;
  walk_result result = try_walk(&first, move, NO_STEP_YET);
  if (result != WALK_STEP_FAILED && first.stepping != STEPPED_THEN_BLOCKED) {
    return result;
  }
  sf_move plain = *move;
  plain.stance = *start;
  plain.remaining = remaining;
  plain.step_offset = 0;
  plain.obstacle_count = obstacle_count;
  plain.waypoint_count = waypoint_count;
  attempt plain_attempt;
  walk_result plain_result = try_walk(&plain_attempt, &plain, STEPS_FORBIDDEN);
  double gain = vec_dot(vec_sub(move->stance.foot, plain.stance.foot), vec_unit(first.horizontal));
  if (result == WALK_STEP_FAILED || gain <= sf_refine_tolerance(move->query->body, start->foot)) {
    keep_pushable_obstacles(move, &plain);
    *move = plain;
    return plain_result;
  }
  return result;
}

void sf_walk(sf_move *move) {
  sf_stance start = move->stance;
  /* The body waits where it is. If it went on and slipped back, it would only come again, and shake. */
  if (walk_best_way(move, &start) == WALK_SLIPS_BACK) {
    move->stance = start;
    move->step_offset = 0;
    move->has_stepped = false;
    move->stage = SF_MOVE_HELD;
  }
}
