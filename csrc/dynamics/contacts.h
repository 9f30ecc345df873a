/* The contacts that the solver is given. They come from our own trees and pieces. They include
 * speculative contacts, with things that are not touched yet, so that a fast body does not pass through them.
 */
#ifndef SF_DYNAMICS_CONTACTS_H
#define SF_DYNAMICS_CONTACTS_H

#include "dynamics/state.h"
#include "world/query.h"

/* One convex shape of something that the solver moves. */
typedef struct sf_moving_shape {
  sf_query query; /* its `self` is the shape's owner */
  sf_rigid *rigid;
  const sf_convex *shape;
  double thickness, friction, restitution;
  vec3 velocity;
  vec3 turn;              /* about its centre of mass, in this substep */
  double deviation;       /* how far rotation, or a knock, may take it from its straight path */
  double search_distance; /* how far away a dynamic collider may be and still reach it */

  /* For a controller's proxy. */
  const sf_object *ground; /* counts as immovable */
  double wall_margin;      /* the gap that it keeps to everything immovable */
  double skin;             /* everything stops this much early, but is not pushed out if it is nearer */
  bool keeps_overlap;      /* the solver does not push out what is already inside it */
  /* Called for each dynamic collider that it will hit, with its displacement relative to that collider. */
  void (*on_strike)(const struct sf_moving_shape *moving, const sf_substep *step, const sf_hit *hit,
                    vec3 displacement);
  void *strike_context;
} sf_moving_shape;

/* Sleeping colliders that it gets contacts with are woken, and pushed onto the scratch's `first_awake`.
 * Before the colliders' own contacts are found, that stack is rebuilt from all that are awake. */
void sf_add_contacts(const sf_moving_shape *moving, const sf_substep *step, sf_contact_scratch *scratch);

/* A foot damps what it treads on. If that bounced, it would throw the rider back up. */
static inline double sf_restitution_now(const sf_collider *collider) {
  return collider->substep.is_trodden ? 0 : collider->restitution;
}

#endif
