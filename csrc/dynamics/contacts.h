/* The contacts that Bullet's solver is given. They come from our own trees and pieces, and include those that
 * the step is yet to close, so that nothing is passed through at any speed. */
#ifndef SF_DYNAMICS_CONTACTS_H
#define SF_DYNAMICS_CONTACTS_H

#include "world/query.h"

/* One step of Bullet's, within a tick. */
typedef struct sf_substep {
  double dt;
  double fraction; /* of the tick that has passed before it */
} sf_substep;

/* One convex shape of something that the solver moves. */
typedef struct sf_moving_shape {
  sf_query query; /* its `self` is the shape's owner */
  bc_rigid *rigid;
  const sf_convex *shape;
  double thickness, friction, restitution;
  vec3 velocity;
  double stray;   /* how far turning, or a knock, may take it from its straight path */
  double lookout; /* how far away a dynamic collider may be and still reach it */
  /* For a controller: */
  const sf_object *ground; /* counts as immovable */
  double wall_margin;      /* kept free before all that is immovable */
  bool keeps_overlap;      /* what is in it is not moved out */
  /* Told of each dynamic collider that it is to meet, with its own way through the step relative to that. */
  void (*on_strike)(const struct sf_moving_shape *mover, const sf_substep *step, const sf_hit *hit, vec3 way);
} sf_moving_shape;

/* Wakes the dynamic colliders that it has contacts with, through `sf_dynamics_wake`. */
void sf_add_contacts(const sf_moving_shape *mover, const sf_substep *step);

/* Visits just the parts whose swept bounds touch these. What else a tree offers depends on its history. */
void sf_visit_parts_in(sf_world *world, sf_group group, uint32_t mask, sf_bounds bounds,
                       void (*visit)(void *, sf_part *), void *context);

#endif
