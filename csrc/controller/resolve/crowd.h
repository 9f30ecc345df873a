/* Controllers that colliders push into other controllers. */
#ifndef SF_CONTROLLER_RESOLVE_CROWD_H
#define SF_CONTROLLER_RESOLVE_CROWD_H

#include "controller/state.h"

/* Moves the controllers that the pushed bodies now overlap out of their way, and then those behind them. One
 * that has no room is left in overlap, for settling to crush. */
void sf_push_crowds(sf_world *world, sf_scratch *scratch);

#endif
