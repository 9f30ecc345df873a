/* The part of a move that is made in the air. */
#ifndef SF_CONTROLLER_MOVE_AIR_H
#define SF_CONTROLLER_MOVE_AIR_H

#include "controller/move/slide.h"

/* These two end by looking for ground, and return what touches the body there. */

/* Slides along whatever the body hits, until the move is used up or the body lands. */
sf_touches sf_move_in_air(sf_move *move);
/* For a walk that began at `start` with the fraction `remaining` to go, and has left the ground. */
sf_touches sf_fall_off_edge(sf_move *move, vec3 start, double remaining);

/* Clips a motion against the obstacles met so far. */
vec3 sf_clip_in_air(const sf_move *move, vec3 motion, sf_clipping clipping);

#endif
