/* The whole of a move on the ground: the walk, and the fall after it if the ground ends. */
#ifndef SF_CONTROLLER_MOVE_RUN_H
#define SF_CONTROLLER_MOVE_RUN_H

#include "controller/move/state.h"

/* Uses up the move. If the body ends in the air, this returns what it touches there. */
sf_touches sf_move_on_ground(sf_move *move, const sf_request *request);

#endif
