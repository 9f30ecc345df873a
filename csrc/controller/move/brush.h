/* Edges that a body brushes in the air. A round body would roll off an edge, and fly away sideways with the
 * speed of its fall or its jump. A move that is not deflected only goes aside until it can pass, and keeps
 * its velocity. */
#ifndef SF_CONTROLLER_MOVE_BRUSH_H
#define SF_CONTROLLER_MOVE_BRUSH_H

#include "controller/move/state.h"

/* Whether the body, at the stance's foot, has risen or fallen into an edge that it should brush past. */
bool sf_is_brush(const sf_move *move, const sf_hit *hit);
/* The fraction of a slide along a brushed edge that takes the body far enough aside. It may be over 1. */
double sf_fraction_to_pass(const sf_move *move, const sf_obstacle *edge, vec3 slide);
/* The velocity that brushed edges leave a body. Other obstacles must still clip it. */
vec3 sf_velocity_after_brushes(const sf_move *move, vec3 velocity);

#endif
