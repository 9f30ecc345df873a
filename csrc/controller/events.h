/* What the game learns about a tick: the controller's report, and the events that are queued for its
 * callbacks. */
#ifndef SF_CONTROLLER_EVENTS_H
#define SF_CONTROLLER_EVENTS_H

#include "controller/queries.h"

/* Clears the last tick's report. */
void sf_begin_report(sf_controller *c, double dt);
/* A contact that the tick already has is not added again. */
void sf_report_contact(sf_controller *c, const sf_contact *contact);
void sf_report_ground(sf_controller *c, vec3 motion);

/* Queues "hit" for the contacts that have not had it, and "crush" or "stuck" once per tick. */
void sf_queue_report_events(sf_controller *c);
/* Does nothing unless the receiver has that callback. */
void sf_queue_event(sf_scene *scene, const sf_object *receiver, sf_callback callback,
                    const sf_contact *contact);

static inline sf_contact sf_contact_from(const sf_hit *hit, vec3 motion, bool is_own) {
  return (sf_contact){.object = sf_ref_to(sf_hit_object(hit)),
                      .triangle = sf_reported_triangle(hit->piece),
                      .surface = sf_hit_surface(hit),
                      .motion = motion,
                      .fraction = hit->fraction,
                      .is_own = is_own};
}

#endif
