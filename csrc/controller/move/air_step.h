/* Stepping from the air, for a controller that has asked for it. */
#ifndef SF_CONTROLLER_MOVE_AIR_STEP_H
#define SF_CONTROLLER_MOVE_AIR_STEP_H

#include "controller/move/state.h"

/* For a move that has been through the air. If a ledge that is within a step of the foot was in its way, the
 * move is changed to go onto that ledge, and is used up. A rising body stays in the air. */
void sf_step_in_air(sf_move *move);

#endif
