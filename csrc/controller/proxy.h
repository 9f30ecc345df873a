/* A controller's proxy in the solver: a body of the controller's own mass and shape that cannot rotate.
 * Dynamic colliders collide with it, so a boulder shoves the controller and a pebble does not. */
#ifndef SF_CONTROLLER_PROXY_H
#define SF_CONTROLLER_PROXY_H

#include "controller/body.h"

/* Adds a proxy, and its contacts, for each controller that a dynamic collider may reach in this substep. Hits
 * are appended to `strikes`. */
void sf_add_proxies(sf_world *world, const sf_substep *step, sf_event_list *strikes, sf_scratch *scratch,
                    sf_contact_scratch *contact_scratch);
/* Takes what the solver did to the proxy, if the controller had one. */
void sf_read_proxy(sf_controller *c, double dt);

#endif
