/* Stores results in a controller: its position, its ground, and its place in that ground's list of riders. */
#ifndef SF_CONTROLLER_COMMIT_H
#define SF_CONTROLLER_COMMIT_H

#include "controller/body.h"

/* Moves the body, and adds the displacement to this tick's report. */
static inline void sf_commit_foot(sf_controller *c, vec3 foot, sf_cause cause) {
  if (!vec_equal(foot, sf_foot(c))) {
    c->state.displacement[cause] = vec_add(c->state.displacement[cause], vec_sub(foot, sf_foot(c)));
    sf_place_body(c, foot);
  }
}

/* Stores the stance's ground and attaches the foot to it. A stance with no overlap is the last free position.
 */
void sf_commit_ground(sf_controller *c, const sf_stance *stance);

/* Every change of the ground's object goes through this, which keeps the lists of riders. NULL is the air. */
void sf_set_ground_object(sf_controller *c, sf_object *ground);
void sf_clear_ground(sf_controller *c);
/* Whoever stands on the object is in the air from now. */
void sf_release_riders(sf_object *object);

#endif
