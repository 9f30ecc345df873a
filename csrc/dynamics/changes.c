#include "dynamics/changes.h"

#include "dynamics/bodies.h"
#include "dynamics/mass.h"

sf_collider *sf_add_collider(sf_world *world, const sf_collider_settings *settings, sf_part *parts,
                             int part_count) {
  sf_collider_settings complete = *settings;
  if (settings->type == SF_DYNAMIC && !sf_distribute_mass(&complete, parts, part_count)) {
    return NULL;
  }
  sf_collider *collider = sf_collider_create(world, &complete, parts, part_count);
  if (collider != NULL) {
    sf_wake_neighbours(&collider->object);
  }
  return collider;
}

void sf_remove_collider(sf_collider *collider) {
  sf_release_rigid(collider);
  sf_world_remove(&collider->object);
}

void sf_free_collider(sf_collider *collider) {
  if (collider->rigid_storage != NULL) {
    sf_rigid_destroy(collider->rigid_storage);
  }
  sf_collider_free(collider);
}

bool sf_collider_set_state(sf_collider *collider, const sf_object_state *state) {
  if (sf_object_states_equal(&collider->object.state, state)) {
    return true;
  }
  if (!sf_collider_list_as_altered(collider)) {
    return false;
  }
  sf_release_rigid(collider);
  sf_collider_store_state(collider, state);
  sf_wake_neighbours(&collider->object);
  return true;
}

void sf_collider_set_velocity(sf_collider *collider, vec3 velocity, vec3 angular_velocity) {
  collider->object.velocity = velocity;
  collider->object.angular_velocity = angular_velocity;
  sf_write_rigid_motion(collider);
  sf_wake(collider);
}

void sf_collider_apply_impulse(sf_collider *collider, vec3 impulse, vec3 point) {
  if (sf_ensure_rigid(collider)) {
    sf_rigid_apply_impulse(collider->rigid, impulse, vec_sub(point, sf_centre_of_mass(collider)));
    sf_read_rigid_velocity(collider);
  }
}

void sf_world_set_gravity(sf_world *world, vec3 gravity) {
  if (!vec_equal(gravity, world->gravity)) {
    world->gravity = gravity;
    for (sf_object *body = world->first[SF_DYNAMIC]; body != NULL; body = body->next) {
      sf_wake(sf_as_collider(body));
    }
  }
}
