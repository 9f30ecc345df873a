/* Reports what a move touched, and sorts it into floors, steep faces, walls and ceilings. */
#ifndef SF_CONTROLLER_MOVE_SURROUNDINGS_H
#define SF_CONTROLLER_MOVE_SURROUNDINGS_H

#include "controller/move/state.h"

/* For a move that has been committed. `brushed` is what the body touches if it has ended in the air. Returns
 * the SF_BLOCKED_ bits. */
unsigned sf_report_move_contacts(sf_controller *c, const sf_move *move, sf_touches brushed);

/* Clips the horizontal part of a direction against the walls and steep faces that the last move touched. */
vec3 sf_controller_clip_horizontal(const sf_controller *c, vec3 direction);

#endif
