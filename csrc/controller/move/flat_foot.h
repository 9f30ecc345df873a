/* A capsule with a flat foot does not sink round the edge of a ledge. It hovers at the height that it had on
 * the ledge, until its axis is a radius past the edge. */
#ifndef SF_CONTROLLER_MOVE_FLAT_FOOT_H
#define SF_CONTROLLER_MOVE_FLAT_FOOT_H

#include "controller/move/state.h"

/* A box has one anyway, and needs none of this. */
static inline bool sf_has_flat_foot(const sf_body_query *query) {
  return query->c->settings.has_flat_foot && query->body->kind == BC_SEGMENT;
}

/* Puts the stance on the highest ledge that would hold its foot between these two heights above where it is.
 * The way down must be free. False, with the stance unchanged, if there is no such ledge. */
bool sf_stand_flat(const sf_body_query *query, double lowest, double highest, sf_stance *stance,
                   sf_hit_list *scratch);
/* Lands on a ledge whose height the foot has come down past, since it was at `start`. */
bool sf_land_flat(sf_move *move, vec3 start);

#endif
