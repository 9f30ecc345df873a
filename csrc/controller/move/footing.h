/* Whether there is ground under a body's axis, or near it. */
#ifndef SF_CONTROLLER_MOVE_FOOTING_H
#define SF_CONTROLLER_MOVE_FOOTING_H

#include "controller/queries.h"

/* The widest crack that counts as ground, as a fraction of the body's radius. */
#define SF_MAX_CRACK_FRACTION 0.5

/* In all three, `level` is a point at the height of the last ground, and no ground counts that is over `drop`
 * below it. */

/* Looks straight down at `place`, of which only the horizontal position matters. If there is ground, `level`
 * moves to it. */
bool sf_find_footing(const sf_body_query *query, vec3 place, double drop, vec3 *level);
/* Whether there is ground within a horizontal distance of the axis of a body with its foot there. */
bool sf_has_footing_near(const sf_body_query *query, vec3 foot, double distance, double drop, vec3 level);
/* The level under the body where it is now. If its axis is over a drop, it is the level of the edge. */
vec3 sf_present_level(const sf_body_query *query, double drop);

/* A crate that topples over an edge has a walkable top for a moment, but it would take the body along. The
 * body's present ground never counts as falling. `object` may be NULL. */
bool sf_is_falling_prop(const sf_body_query *query, const sf_object *object);

#endif
