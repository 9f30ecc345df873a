/* Depenetration: the search for the nearest position at which a body overlaps nothing. */
#ifndef SF_CONTROLLER_RESOLVE_DEPENETRATE_H
#define SF_CONTROLLER_RESOLVE_DEPENETRATE_H

#include "controller/queries.h"

/* Faces that squeeze a body out more than this many times as far as they close in are crushing it. */
#define SF_MAX_SQUEEZE_RATIO 4.0

/* A body with little skin that is nudged onto a triangle's edge seems to be deep in its face. This changes
 * such an overlap to the far shorter way back past the edge, and returns whether it did. */
bool sf_prefer_way_past_edge(const sf_convex *body, vec3 centre, sf_hit *overlap);

/* The pieces that press into the body where it is. The deepest comes first. */
sf_touches sf_find_pinches(const sf_body_query *query, sf_hit_list *scratch);

/* The furthest that these overlaps may squeeze a body out. */
static inline double sf_max_squeeze(sf_touches overlaps) {
  return -SF_MAX_SQUEEZE_RATIO * overlaps.items[0].at.gap;
}

/* Changes `foot` to the nearest free position that the body can reach without crossing anything. False, with
 * `foot` unchanged, if it finds none. It may go far, so it is for a body that was placed in overlap. */
bool sf_depenetrate(const sf_body_query *query, vec3 *foot, sf_hit_list *scratch);
/* The same for a body that is being squeezed. It only goes the way that the overlaps press it. */
bool sf_depenetrate_within(const sf_body_query *query, double max_distance, vec3 *foot, sf_hit_list *scratch);

/* A horizontal direction that differs from one controller to the next, so that a crowd spreads out. It is
 * turned by `turn` radians. */
vec3 sf_own_direction(const sf_body_query *query, double turn);

/* How far the body must go in a unit direction to be clear of another controller that it overlaps. */
double sf_distance_to_clear(const sf_body_query *query, sf_object *other, vec3 direction);

#endif
