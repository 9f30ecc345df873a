/* Controllers that are pushed into other controllers. */
#ifndef SF_CONTROLLER_RESOLVE_CROWD_H
#define SF_CONTROLLER_RESOLVE_CROWD_H

#include "controller/state.h"

/* Moves the controllers that a pushed body now overlaps out of its way, and then those behind them. */
void sf_push_neighbours(sf_controller *c, sf_scratch *scratch);

#endif
