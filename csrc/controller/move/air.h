/* The part of a move that is made in the air. */
#ifndef SF_CONTROLLER_MOVE_AIR_H
#define SF_CONTROLLER_MOVE_AIR_H

#include "controller/move/slide.h"

/* These two end by looking for ground, and return what touches the body there. */

/* Slides along whatever the body hits, until the move is used up or the body lands. */
sf_touches sf_move_in_air(sf_move *move);
/* A fall straight down, for a body that has walked off an edge. Sliding would add to a horizontal distance
 * that is already used up. A body that is launched may still touch the lip, so it lands only if it hits
 * something. */
typedef enum sf_flight { SF_FALLING, SF_LAUNCHED } sf_flight;
sf_touches sf_fall(sf_move *move, double depth, sf_flight flight);

/* Clips a velocity against the obstacles met so far. */
vec3 sf_clip_velocity_in_air(const sf_move *move, vec3 velocity);

#endif
