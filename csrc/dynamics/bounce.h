/* Bounces. They are solved after the velocities, so that a body reaches a surface before it leaves it. */
#ifndef SF_DYNAMICS_BOUNCE_H
#define SF_DYNAMICS_BOUNCE_H

#include "dynamics/constraint.h"

/* To be called with the impulses that solved the velocities. Returns whether any point bounces. */
bool sf_note_bounces(const sf_island *island, double dt);
/* Sets the points' targets. */
void sf_aim_at_bounces(const sf_island *island, double dt);
/* With friction, or at several points, the speeds that restitution asks for can hold more energy than the
 * bodies had. This takes back as much of the solved bounces as it must. */
void sf_limit_bounces(const sf_island *island, double dt);

#endif
