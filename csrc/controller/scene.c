#include "controller/scene.h"

#include "controller/commit.h"
#include "controller/controller.h"
#include "controller/disturbance.h"
#include "controller/dynamic_sensors.h"
#include "dynamics/bodies.h"
#include "dynamics/changes.h"

bool sf_scene_init(sf_scene *scene, vec3 gravity, bool shortcuts) {
  *scene = (sf_scene){.tick_length = 0};
  return sf_world_init(&scene->world, gravity, shortcuts);
}

void sf_scene_free(sf_scene *scene) {
  sf_dynamics_reset(&scene->world);
  scene->dynamic_sensors.sensors.count = scene->dynamic_sensors.inside.count = 0;
  for (int type = SF_TYPE_COUNT - 1; type >= 0; type--) {
    while (scene->world.last[type] != NULL) {
      sf_scene_destroy_object(scene, scene->world.last[type]);
    }
  }
  sf_world_free(&scene->world);
  free(scene->events.items);
  free(scene->dynamic_sensors.sensors.items);
  free(scene->dynamic_sensors.inside.items);
  free(scene->dynamic_sensors.now_inside.items);
  free(scene->dynamic_sensors.crossed.items);
  free(scene->strikes.items);
  free(scene->scratch.touches.items);
  free(scene->scratch.objects.items);
  free(scene->scratch.crossed_sensors.items);
  free(scene->contact_scratch.candidates.items);
  free(scene->contact_scratch.patches.items);
}

void sf_scene_destroy_object(sf_scene *scene, sf_object *object) {
  sf_release_riders(object);
  if (object->type == SF_CONTROLLER) {
    sf_controller_destroy(sf_as_controller(object));
  } else {
    sf_forget_in_dynamic_sensors(scene, object);
    sf_remove_collider(sf_as_collider(object));
  }
}

bool sf_scene_set_state(sf_object *object, const sf_object_state *state) {
  sf_object_state old = object->state;
  if (object->type == SF_CONTROLLER) {
    sf_controller_configure(sf_as_controller(object), &sf_as_controller(object)->settings, state);
  } else if (!sf_collider_set_state(sf_as_collider(object), state)) {
    return false;
  }
  if (!pose_equal(&old.pose, &state->pose) || !state->enabled || old.layer != state->layer ||
      old.mask != state->mask) {
    sf_release_riders(object);
  }
  return true;
}

void sf_scene_set_callback(sf_scene *scene, sf_object *object, sf_callback callback, bool is_set) {
  object->callbacks = is_set ? object->callbacks | SF_BIT(callback) : object->callbacks & ~SF_BIT(callback);
  if (callback == SF_ON_FILTER || callback == SF_ON_RIDE) {
    scene->has_filters |= callback == SF_ON_FILTER;
    sf_disturb(sf_as_controller(object));
  }
}
