/* One-way colliders. They hold up a body that comes from above, and let it through from every other side. */
#ifndef SF_CONTROLLER_ONE_WAY_H
#define SF_CONTROLLER_ONE_WAY_H

#include "controller/body.h"

/* Two tests for an sf_query. The first is for the controller's own moves. The second is for a path that
 * starts anywhere. */
bool sf_one_way_blocks(const sf_object *controller, const sf_hit *hit, sf_probe probe, double start_gap);
bool sf_one_way_blocks_path(const sf_object *controller, const sf_hit *hit, sf_probe probe, double start_gap);
/* For a body that is dropping through its ground, after each of its moves. */
void sf_update_drop(sf_controller *c);

#endif
