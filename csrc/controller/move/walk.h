/* The part of a move that is made on the ground. It keeps its horizontal direction, and its height follows
 * the floor. */
#ifndef SF_CONTROLLER_MOVE_WALK_H
#define SF_CONTROLLER_MOVE_WALK_H

#include "controller/move/slide.h"

/* Uses up the horizontal part of the move along the stance's ground, stepping up and snapping down. */
void sf_walk(sf_move *move);

/* Clips a horizontal motion against the obstacles met so far. */
vec3 sf_clip_on_ground(const sf_move *move, vec3 horizontal, sf_clipping clipping);

#endif
