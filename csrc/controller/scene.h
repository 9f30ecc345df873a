/* Making and freeing a scene, and the changes that suit any kind of object. */
#ifndef SF_CONTROLLER_SCENE_H
#define SF_CONTROLLER_SCENE_H

#include "controller/state.h"

/* After a failure the scene must still be freed. */
bool sf_scene_init(sf_scene *scene, vec3 gravity, bool shortcuts);
/* Destroys every object. */
void sf_scene_free(sf_scene *scene);

/* Takes an object out of its world. It must then be freed, or put back as sf_world_put_back describes. */
void sf_scene_remove_object(sf_scene *scene, sf_object *object);
bool sf_scene_put_back(sf_scene *scene, sf_object *object);
/* This does not touch the object's world, which may be gone. */
void sf_free_object(sf_object *object);

/* Also releases the object's riders if it has been teleported or disabled, or has a new layer or mask. False,
 * with nothing changed, when memory is short. */
bool sf_scene_set_state(sf_object *object, const sf_object_state *state);
void sf_scene_set_callback(sf_scene *scene, sf_object *object, sf_callback callback, bool is_set);

#endif
