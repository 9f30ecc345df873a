/* Settling: what a controller does after any change but its own move. It recovers from overlap, and then
 * finds its ground again. */
#ifndef SF_CONTROLLER_RESOLVE_RECOVER_H
#define SF_CONTROLLER_RESOLVE_RECOVER_H

#include "controller/state.h"

/* If the body cannot be freed, its status says why, and it keeps the ground that it had. The notes say
 * whether a pusher may be to blame, and whether following the ground down counts as carry. */
void sf_settle(sf_controller *c, sf_tick_notes notes, sf_scratch *scratch);

/* Stores the stance that a grounded body has been moved to. It keeps its horizontal velocity. */
void sf_follow_ground(sf_controller *c, const sf_stance *stance, sf_cause cause);

/* `normal` points from the crusher to the side that the body came from. It is zero if they do not touch. */
void sf_crush(sf_controller *c, const sf_object *crusher, vec3 normal);

#endif
