/* A box often touches along a line or over a face. Rounding then picks the contact point, and the same step
 * would be judged at different places in two worlds that are only turned or shifted. */
#ifndef SF_CONTROLLER_MOVE_CONTACT_POINT_H
#define SF_CONTROLLER_MOVE_CONTACT_POINT_H

#include "controller/queries.h"

/* The contact, with its point at a place that rounding does not choose. For a box, that is the middle of all
 * that touches it with that normal. `foot` is where the body touches. */
sf_hit sf_stable_contact(const sf_body_query *query, vec3 foot, const sf_hit *hit);

#endif
