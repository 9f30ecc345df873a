/* Getting out of overlap, and finding the ground again after anything but the controller's own move. */
#ifndef SF_CONTROLLER_RESOLVE_RECOVER_H
#define SF_CONTROLLER_RESOLVE_RECOVER_H

#include "controller/queries.h"

/* Faces that squeeze a body out more than this many times as far as they close in are crushing it. */
#define SF_MAX_SQUEEZE_RATIO 4.0

/* Whether anything has happened near the controller since it was last settled. Asking takes note of it. */
bool sf_take_disturbance(sf_controller *c);
/* Frees the body or sets its status, and then brings its ground up to date. */
void sf_settle(sf_controller *c);

/* Looks for the nearest free foot position that can be reached without crossing anything. */
bool sf_depenetrate(const sf_probe *probe, vec3 *foot);
void sf_crush(sf_controller *c, const sf_object *crusher, vec3 normal);

#endif
