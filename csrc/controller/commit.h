/* Committing a result, and the tick's report: displacements, contacts and callbacks. */
#ifndef SF_CONTROLLER_COMMIT_H
#define SF_CONTROLLER_COMMIT_H

#include "controller/move/ground.h"

void sf_report_begin_tick(sf_controller *c, double dt);

/* Rebuilds the body from the settings, at the foot's position. */
void sf_shape_body(sf_controller *c);
sf_convex sf_body_for(const sf_settings *settings, double skin);
/* Puts the body there, and reports nothing. */
void sf_place_body(sf_controller *c, vec3 foot);
void sf_commit_foot(sf_controller *c, vec3 foot, sf_cause cause);
/* Stores the stance's ground, attaches the foot to it, and notes whether this is a free spot. */
void sf_commit_ground(sf_controller *c, const sf_stance *stance);
void sf_clear_ground(sf_controller *c);
/* Every change of the ground's object goes through this, which keeps the lists of riders. NULL is the air. */
void sf_set_ground_object(sf_controller *c, sf_object *ground);
/* Whoever stands on the object is in the air from now. */
void sf_release_riders(sf_object *object);

/* A contact that the tick already has is not added again. */
void sf_report_contact(sf_controller *c, const sf_contact *contact);
void sf_report_ground(sf_controller *c, vec3 motion);
/* Queues "hit" for the contacts that have not had it, and "crush" or "stuck" once a tick. */
void sf_report_to_game(sf_controller *c);

static inline sf_contact sf_contact_from(const sf_hit *hit, vec3 motion, bool is_own) {
  return (sf_contact){sf_ref_to(sf_hit_object(hit)),
                      hit->piece.triangle,
                      sf_hit_surface(hit),
                      motion,
                      hit->fraction,
                      is_own,
                      false};
}

#endif
