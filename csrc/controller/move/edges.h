/* Judges the edges and low obstacles that the body touches. The contact normal on a stair's edge is steep
 * although its tread (the face that one steps on) is flat. A mesh does not say which faces meet at an edge,
 * so we look with short rays. */
#ifndef SF_CONTROLLER_MOVE_EDGES_H
#define SF_CONTROLLER_MOVE_EDGES_H

#include "controller/queries.h"

typedef enum sf_top {
  SF_TOP_NONE,  /* it goes on rising steeply: a wall, or a slope over the limit */
  SF_TOP_LOW,   /* it is low enough, but steep or sharp where it is touched: a log, a bevel, a fence */
  SF_TOP_TREAD, /* a walkable face begins right at the contact */
} sf_top;

typedef enum sf_slope_direction { SF_DOWNHILL = -1, SF_UPHILL = 1 } sf_slope_direction;

/* What is on top of the thing touched, no more than `rise` above the contact point. */
sf_top sf_find_top(const sf_body_query *query, vec3 foot, const sf_hit *touch, double rise, sf_hit *tread);
/* Finds the walkable face just beside a gentle contact. */
bool sf_find_face_beside(const sf_body_query *query, sf_surface contact, sf_slope_direction direction,
                         sf_hit *face);
/* Whether there is ground within `depth` below a contact, on the body's side of it. */
bool sf_has_ground_below(const sf_body_query *query, vec3 foot, sf_surface contact, double depth);
/* Whether there is ground to snap to just past an edge, or past a crack, in a horizontal direction. */
bool sf_has_ground_beyond(const sf_body_query *query, vec3 edge, vec3 direction);

/* The tallest step and the deepest snap. Each has a little slack, so that a step of exactly the limit counts.
 */
double sf_step_limit(const sf_body_query *query);
double sf_snap_limit(const sf_body_query *query);
/* The `rise` to give sf_find_top for an edge that the body may already be standing on. */
double sf_tread_clearance(const sf_body_query *query);

/* How far `point` is above the plane of a walkable surface, measured along `up`. */
static inline double sf_height_over(const sf_body_query *query, sf_surface surface, vec3 point) {
  return vec_dot(vec_sub(point, surface.point), surface.normal) / vec_dot(surface.normal, query->up);
}

/* The height of a step up to `point`. The height that the base's own slope gains on the way does not count.
 */
static inline double sf_step_rise(const sf_body_query *query, sf_surface step_base, vec3 point) {
  return sf_min(vec_dot(vec_sub(point, step_base.point), query->up), sf_height_over(query, step_base, point));
}

#endif
