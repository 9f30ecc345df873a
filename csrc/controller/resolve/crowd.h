/* Controllers that are pushed into other controllers. */
#ifndef SF_CONTROLLER_RESOLVE_CROWD_H
#define SF_CONTROLLER_RESOLVE_CROWD_H

#include "controller/scene.h"

/* Moves those that a pushed body now overlaps out of its way, and those behind them in turn. */
void sf_pass_push_on(sf_controller *c);

#endif
