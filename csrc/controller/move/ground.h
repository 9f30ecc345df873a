/* The ground query, and following the ground down. */
#ifndef SF_CONTROLLER_MOVE_GROUND_H
#define SF_CONTROLLER_MOVE_GROUND_H

#include "controller/move/edges.h"

/* Where a body might stand: a candidate, until it is committed. */
typedef struct sf_stance {
  vec3 foot;
  sf_ground ground;
  bool is_in_overlap;
} sf_stance;

/* How the body came to be where it is. */
typedef struct sf_arrival {
  vec3 motion;
  const sf_surface *step_base; /* NULL if it comes from the air */
} sf_arrival;

static inline bool sf_stands(const sf_stance *stance) {
  return stance->ground.object.id != 0;
}

/* Finds the ground at the stance's foot, and leaves all that touches there in the scene's `touches`. */
bool sf_find_ground(const sf_probe *probe, const sf_arrival *arrival, sf_stance *stance);

/* What a body met on its way down. */
typedef struct sf_landing {
  double drop;
  bool has_obstacle; /* it met something that is no ground */
  vec3 obstacle;     /* that thing's normal */
} sf_landing;

/* Lowers a body that came along the ground by at most `raised` plus the snap distance, if that puts it on
 * ground. */
bool sf_snap_down(const sf_probe *probe, const sf_arrival *arrival, double raised, sf_stance *stance,
                  sf_landing *landing);

/* A level motion, with the height that keeps it on a plane. */
static inline vec3 sf_follow_plane(vec3 level, vec3 normal, vec3 up) {
  return vec_add_scaled(level, up, -vec_dot(level, normal) / vec_dot(normal, up));
}

/* Whether a motion rises off a plane by more than rounding. */
bool sf_rises_from(const sf_probe *probe, vec3 motion, vec3 normal);

#endif
