/* Controllers and dynamic colliders: pushing them, weighing on them, and being hit by them. */
#ifndef SF_CONTROLLER_COUPLING_H
#define SF_CONTROLLER_COUPLING_H

#include "controller/scene.h"

/* Steps the dynamic colliders. It reads the controllers' reports of the last tick. */
void sf_step_dynamic_colliders(sf_scene *scene, double dt);
/* Adds to this tick's contacts the dynamic colliders that were stopped without moving the controller. */
void sf_report_strikes(sf_scene *scene);

#endif
