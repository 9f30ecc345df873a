/* Finds the ground under a body, and snaps a body down to it. */
#ifndef SF_CONTROLLER_MOVE_GROUND_H
#define SF_CONTROLLER_MOVE_GROUND_H

#include "controller/move/state.h"

/* Sets the stance's ground from what touches the body at the stance's foot. Returns whether it stands. */
bool sf_choose_ground(const sf_body_query *query, const sf_approach *approach, sf_touches touches,
                      sf_stance *stance);
/* The same, for a caller that has no other use for the touches. */
bool sf_find_ground(const sf_body_query *query, const sf_approach *approach, sf_stance *stance,
                    sf_hit_list *scratch);

typedef struct sf_snap {
  bool has_landed;
  double drop;     /* how far down the sweep got */
  bool is_blocked; /* it stopped on something that is not ground */
  vec3 normal;     /* of what it stopped on */
} sf_snap;

/* Ground snapping, for a body that came along the ground. Lowers it by at most `raised` plus the snap
 * distance, if that puts it on ground. Otherwise the stance keeps its foot and has no ground. */
sf_snap sf_snap_down(const sf_body_query *query, const sf_approach *approach, double raised,
                     sf_stance *stance, sf_hit_list *scratch);

/* Adds to a horizontal motion the height that keeps it on a plane. */
static inline vec3 sf_follow_plane(vec3 horizontal, vec3 normal, vec3 up) {
  return vec_add_scaled(horizontal, up, -vec_dot(horizontal, normal) / vec_dot(normal, up));
}

/* Whether a motion goes upward and away from a plane, by more than rounding. */
static inline bool sf_rises_from(vec3 motion, vec3 normal, vec3 up) {
  double noise = SF_PARALLEL_SINE * vec_largest(motion);
  return vec_dot(motion, up) > noise && vec_dot(motion, normal) > noise;
}

#endif
