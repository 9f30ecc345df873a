/* A scene is a world with its controllers: it runs the tick and queues what the game must be told. */
#ifndef SF_CONTROLLER_SCENE_H
#define SF_CONTROLLER_SCENE_H

#include "controller/controller.h"
#include "world/collider.h"

/* An object's `callbacks` has a bit for each that the game has set. */
typedef enum sf_callback {
  SF_ON_HIT,
  SF_ON_FILTER,
  SF_ON_RIDE,
  SF_ON_CRUSH,
  SF_ON_STUCK,
  SF_ON_ENTER,
  SF_ON_EXIT,
  SF_CALLBACK_COUNT
} sf_callback;

typedef struct sf_event {
  sf_callback callback;
  sf_ref receiver;
  sf_contact contact; /* only its object, unless this is a hit */
} sf_event;

struct sf_scene {
  sf_world world;
  double tick_length; /* 0 until the first step */
  SF_ARRAY(sf_event) events;

  /* Ask the game, which may only read meanwhile. */
  bool (*ask_filter)(sf_controller *c, sf_object *object);
  sf_ride (*ask_ride)(sf_controller *c, sf_object *object);
  bool is_locked;
  bool has_filters;
  uint64_t answer_stamp;

  /* Scratch space. */
  SF_ARRAY(sf_hit) touches;
  SF_ARRAY(sf_event) strikes;
  sf_ref_list nearby, crossed;
};

/* After a failure the scene must still be freed. */
bool sf_scene_init(sf_scene *scene, vec3 gravity, bool shortcuts);
/* Destroys every object. */
void sf_scene_free(sf_scene *scene);

/* Moves the colliders, then frees and carries every controller. */
void sf_scene_step(sf_scene *scene, double dt);

void sf_scene_destroy_object(sf_object *object);
/* Also lets go of the object's riders if it is no longer where or what they stood on. False, with nothing
 * changed, when memory is short. */
bool sf_scene_set_state(sf_object *object, const sf_object_state *state);
void sf_scene_set_callback(sf_scene *scene, sf_object *object, sf_callback callback, bool is_set);

static inline bool sf_has_callback(const sf_object *object, sf_callback callback) {
  return (object->callbacks & SF_BIT(callback)) != 0;
}

/* Does nothing unless the receiver has that callback. */
void sf_scene_queue(sf_scene *scene, const sf_object *receiver, sf_callback callback,
                    const sf_contact *contact);

#endif
