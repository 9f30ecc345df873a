/* How controllers and dynamic colliders act on each other. */
#ifndef SF_CONTROLLER_COUPLING_H
#define SF_CONTROLLER_COUPLING_H

#include "controller/state.h"

/* Steps the dynamic colliders. It reads the controllers' reports of the last tick. It fills `strikes` with a
 * "hit" event for each dynamic collider that hit a controller. */
void sf_step_dynamic_colliders(sf_world *world, double dt, sf_event_list *strikes, sf_scratch *scratch,
                               sf_contact_scratch *contact_scratch);

/* A collider that a controller stops may never move that controller, and then leaves no contact of its own.
 * This adds those contacts to the tick's reports. */
void sf_report_strikes(sf_world *world, const sf_event_list *strikes);

#endif
