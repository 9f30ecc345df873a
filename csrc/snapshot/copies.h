/* Copies of an object's fields are what is written and read. These functions take them and store them. */
#ifndef SF_SNAPSHOT_COPIES_H
#define SF_SNAPSHOT_COPIES_H

#include "snapshot/fields.h"

sf_motion_copy sf_copy_motion(const sf_object *object);
void sf_store_collider(sf_collider *collider, const sf_motion_copy *motion,
                       const sf_kinematic_motion *kinematic);

/* A collider that is out of the solver is copied as its new rigid body would be. */
sf_rigid_copy sf_copy_rigid(const sf_collider *collider);
/* Its memory must be reserved. This leaves it with no remembered contacts. */
void sf_store_rigid(sf_collider *collider, const sf_rigid_copy *copy);

void sf_copy_controller(const sf_controller *c, sf_controller_copy *copy);
/* Puts the controller's own settings into the copy, but for `up` and for a size that has changed since it was
 * made. */
void sf_keep_tuning(const sf_controller *c, sf_controller_copy *copy);
/* The colliders must be restored already. A body whose ground is missing must find another. */
void sf_store_controller(sf_controller *c, const sf_controller_copy *copy);

#endif
