/* Judges the edges and low obstacles that the body touches. The contact normal on a stair's edge is steep
 * although the tread is flat, and a mesh does not say which faces meet there, so we look with rays. */
#ifndef SF_CONTROLLER_MOVE_EDGES_H
#define SF_CONTROLLER_MOVE_EDGES_H

#include "controller/queries.h"

/* A normal whose upward part is less than this is level. */
#define SF_HORIZONTAL_SINE 1e-5

typedef enum sf_top {
  SF_TOP_NONE,  /* it goes on rising steeply: a wall, or a slope over the limit */
  SF_TOP_LOW,   /* it ends in time, but is steep or sharp where it is touched: a log, a bevel, a fence */
  SF_TOP_TREAD, /* a walkable face begins right there */
} sf_top;

/* What is on top of the thing touched at `contact`, no more than `rise` above that point. */
sf_top sf_find_top(const sf_probe *probe, vec3 foot, sf_surface contact, double rise, sf_hit *tread);
/* The walkable face just uphill of a gentle contact; with a negative `side`, just downhill. */
bool sf_find_face_beside(const sf_probe *probe, sf_surface contact, double side, sf_hit *face);
/* Whether the first thing within `depth` under a point is walkable. */
bool sf_is_over_ground(const sf_probe *probe, vec3 point, double depth);
/* Whether there is ground within `depth` below a contact, on the body's side of it. */
bool sf_has_ground_below(const sf_probe *probe, vec3 foot, sf_surface contact, double depth);

/* The tallest step, and the deepest snap, with the little that makes a limit include itself. */
double sf_step_limit(const sf_probe *probe);
double sf_snap_limit(const sf_probe *probe);

/* How far `point` is above the plane of a walkable surface, along up. */
static inline double sf_height_over(const sf_probe *probe, sf_surface surface, vec3 point) {
  return vec_dot(vec_sub(point, surface.point), surface.normal) / vec_dot(surface.normal, probe->up);
}

/* The height of a step to `point`. What the footing's own slope gains on the way is no part of it. */
static inline double sf_rise_from(const sf_probe *probe, sf_surface step_base, vec3 point) {
  return sf_min(vec_dot(vec_sub(point, step_base.point), probe->up), sf_height_over(probe, step_base, point));
}

#endif
