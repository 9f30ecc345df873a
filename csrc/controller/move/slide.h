/* What a move does both on the ground and in the air: it sweeps forward, and remembers its obstacles. */
#ifndef SF_CONTROLLER_MOVE_SLIDE_H
#define SF_CONTROLLER_MOVE_SLIDE_H

#include "controller/move/state.h"

/* Sweeps, and moves the stance's foot as far as it gets. Returns whether it hit something. */
bool sf_sweep_forward(sf_move *move, vec3 delta, sf_hit *hit);

/* Notes that the path has a corner where the foot is now. */
void sf_add_waypoint(sf_move *move);

bool sf_has_obstacle(const sf_move *move, const sf_hit *hit, bool is_floor);
/* False if the move learns nothing from it: the obstacle is already known, or the list is full. */
bool sf_add_obstacle(sf_move *move, const sf_hit *hit, bool is_floor);

/* A displacement must not enter an obstacle. A velocity may follow one that is moving away. */
typedef enum sf_clipping { SF_CLIP_DISPLACEMENT, SF_CLIP_VELOCITY } sf_clipping;

/* The least velocity allowed along an obstacle's normal: zero, or negative if the obstacle is moving away. */
double sf_min_normal_velocity(const sf_move *move, const sf_hit *hit);

/* Field by field, since clearing the arrays would cost more than a short move does. */
static inline void sf_begin_move(sf_move *move, const sf_body_query *query, sf_hit_list *scratch,
                                 vec3 requested, bool climbs_steep) {
  move->query = query;
  move->scratch = scratch;
  move->requested = requested;
  move->lead = VEC_ZERO;
  move->climbs_steep = climbs_steep;
  move->deflects = true;
  move->has_landed = false;
  move->stage = SF_MOVE_IN_AIR;
  move->remaining = 1;
  move->step_offset = 0;
  move->obstacle_count = move->waypoint_count = 0;
}

#endif
