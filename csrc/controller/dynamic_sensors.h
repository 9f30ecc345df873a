/* Which dynamic colliders are in the sensors that detect them. Changes queue "enter" and "exit" events. */
#ifndef SF_CONTROLLER_DYNAMIC_SENSORS_H
#define SF_CONTROLLER_DYNAMIC_SENSORS_H

#include "controller/state.h"

/* To be called before such a sensor is made, so that the next function cannot fail. False when memory is
 * short.
 */
bool sf_reserve_dynamic_sensor(sf_scene *scene);
void sf_add_dynamic_sensor(sf_scene *scene, sf_object *sensor);
bool sf_detects_dynamic(const sf_object *object);

/* The world has been stepped. The events are all the exits, then each passage right through a sensor, and
 * then all the entries. Within each kind the oldest sensor is first, and then the oldest collider. */
void sf_update_dynamic_sensors(sf_scene *scene);
/* For a dynamic collider that is about to be destroyed, after which no event could name it. This moves its
 * undelivered events to the end of the queue, and adds an "exit" for each sensor that it is in. */
void sf_leave_dynamic_sensors(sf_scene *scene, const sf_object *collider);
/* For a sensor or a collider that is being destroyed. It queues no events. */
void sf_forget_in_dynamic_sensors(sf_scene *scene, const sf_object *object);

/* Puts a list in the order that the scene's have, and keeps one of each visit. */
void sf_sort_visits(sf_visit_list *list);

#endif
