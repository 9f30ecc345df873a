/* From where it met the obstacle, the body walks on as if there were a floor at the height of its foot. */
#include "controller/move/air_step.h"

#include "controller/move/slide.h"
#include "controller/move/walk.h"

/* Goes back to where the move met one of its obstacles, and puts a floor under the foot there. */
static void stand_before(sf_move *move, int index) {
  const sf_obstacle *obstacle = &move->obstacles[index];
  sf_surface floor = {obstacle->foot, move->query->up};
  move->stance.foot = obstacle->foot;
  move->stance.ground = (sf_ground){.contact = floor, .normal = floor.normal, .step_base = floor};
  move->remaining = 1 - obstacle->hit.fraction;
  move->obstacle_count = index;
  move->waypoint_count = move->waypoint_count < index ? move->waypoint_count : index;
  sf_add_waypoint(move);
}

/* The vertical part of the move. The step has given a rising body some of the height that it asked for. */
static void go_on_flying(sf_move *move, double rise) {
  move->stance.ground.object = sf_ref_to(NULL);
  double gained = sf_clamp(move->step_offset, 0, sf_max(rise, 0));
  move->step_offset -= gained;
  sf_hit hit;
  if (sf_sweep_forward(move, vec_scale(move->query->up, rise - gained), &hit)) {
    sf_add_obstacle(move, &hit, false);
  }
}

static bool step_onto(sf_move *move, int index) {
  const sf_body_query *query = move->query;
  sf_move step = *move;
  stand_before(&step, index);
  double rise = vec_dot(move->requested, query->up) * step.remaining;
  sf_walk(&step);
  vec3 heading = vec_unit(vec_flatten(move->requested, query->up));
  if (!step.has_stepped || vec_dot(vec_sub(step.stance.foot, move->stance.foot), heading) <= 0) {
    return false;
  }
  if (!sf_stands(&step.stance) || rise > SF_PARALLEL_SINE * vec_largest(move->requested)) {
    go_on_flying(&step, rise);
  }
  *move = step;
  return true;
}

void sf_step_in_air(sf_move *move) {
  vec3 horizontal = vec_flatten(move->requested, move->query->up);
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_obstacle *obstacle = &move->obstacles[i];
    if (!obstacle->is_floor && vec_dot(obstacle->hit.at.normal, horizontal) < 0 && step_onto(move, i)) {
      return;
    }
  }
}
