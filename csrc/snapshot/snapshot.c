/* Saving, checking and restoring are the same traversal of the scene. It transfers copies of each object's
 * fields, and only a restore stores them back. */
#include "snapshot/snapshot.h"

#include "controller/commit.h"
#include "controller/controller.h"
#include "controller/dynamic_sensors.h"
#include "dynamics/bodies.h"
#include "dynamics/changes.h"
#include "snapshot/fields.h"

typedef struct traversal {
  sf_scene *scene;
  sf_archive *archive;
  bool stores;
} traversal;

static void require_memory(const traversal *t, bool has_memory) {
  sf_archive_require(t->archive, has_memory, SF_ARCHIVE_NO_MEMORY);
}

/* ---- Static colliders: only those that differ from how they were made ---- */

/* Drops the others from the list, and sorts it by id. */
static void tidy_altered_statics(sf_world *world) {
  sf_ref_list *list = &world->altered_statics;
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    sf_collider *collider = sf_as_collider(sf_world_find(world, list->items[i]));
    if (collider != NULL) {
      collider->is_listed_as_altered = !sf_object_states_equal(&collider->object.state, &collider->initial);
      list->items[kept] = list->items[i];
      kept += collider->is_listed_as_altered;
    }
  }
  list->count = kept;
  sf_ref_list_sort(list);
}

/* Listed colliders that the snapshot does not have go back to how they were made. This resets those from
 * `next` up to `end` whose ids are below `id`, and returns the index after `id`.
 */
static int reset_statics_before(sf_world *world, int next, int end, uint64_t id) {
  for (; next < end && world->altered_statics.items[next].id <= id; next++) {
    sf_collider *collider = sf_as_collider(sf_world_find(world, world->altered_statics.items[next]));
    if (collider->object.id != id) {
      sf_collider_set_state(collider, &collider->initial);
    }
  }
  return next;
}

static void pass_statics(const traversal *t) {
  sf_world *world = &t->scene->world;
  sf_ref_list *altered = &world->altered_statics;
  tidy_altered_statics(world);
  int listed = altered->count, next = 0, count = sf_pass_count(t->archive, listed);
  sf_archive_require(t->archive, count <= world->slots.count, "it has more colliders than the world");
  require_memory(t, t->archive->problem != NULL || sf_array_reserve(altered, listed + count));
  uint64_t last_id = 0;
  for (int i = 0; i < count && t->archive->problem == NULL; i++) {
    sf_ref ref = sf_is_reading(t->archive) ? sf_ref_to(NULL) : altered->items[i];
    sf_pass_ref(t->archive, world, NULL, SF_BIT(SF_GROUP_STATIC) | SF_BIT(SF_GROUP_SENSORS), &ref);
    sf_object *object = sf_world_find(world, ref);
    if (object == NULL || object->type != SF_STATIC || object->id <= last_id) {
      sf_archive_refuse(t->archive, "its list of static colliders is wrong");
      return;
    }
    last_id = object->id;
    sf_object_state state = object->state;
    sf_pass_object_state(t->archive, &state);
    if (t->stores) {
      next = reset_statics_before(world, next, listed, object->id);
      sf_collider_set_state(sf_as_collider(object), &state);
    }
  }
  if (t->stores) {
    reset_statics_before(world, next, listed, UINT64_MAX);
  }
}

/* ---- What moves ---- */

static sf_motion_copy motion_of(const sf_object *object) {
  return (sf_motion_copy){object->state, object->previous_pose, object->turn, object->velocity,
                          object->angular_velocity};
}

static void set_motion(sf_object *object, const sf_motion_copy *motion) {
  object->state = motion->state;
  object->previous_pose = motion->previous_pose;
  object->turn = motion->turn;
  object->velocity = motion->velocity;
  object->angular_velocity = motion->angular_velocity;
}

static void pass_moving_collider(const traversal *t, sf_collider *collider) {
  sf_motion_copy motion = motion_of(&collider->object);
  sf_kinematic_motion kinematic = collider->motion;
  sf_pass_motion(t->archive, &motion);
  if (collider->object.type == SF_KINEMATIC) {
    sf_pass_kinematic_motion(t->archive, &kinematic);
  }
  if (t->stores) {
    set_motion(&collider->object, &motion);
    collider->motion = kinematic;
    sf_collider_place(collider);
  }
}

static void pass_contacts(const traversal *t, sf_controller *c) {
  int count = sf_pass_count(t->archive, c->contacts.count);
  sf_archive_require(t->archive, count <= SF_MAX_CONTACTS, "a controller has too many contacts");
  require_memory(t, t->archive->problem != NULL || sf_array_reserve(&c->contacts, count));
  for (int i = 0; i < count && t->archive->problem == NULL; i++) {
    sf_contact contact = sf_is_reading(t->archive) ? (sf_contact){.triangle = 0} : c->contacts.items[i];
    sf_pass_contact(t->archive, &c->object, &contact);
    if (t->stores) {
      c->contacts.items[i] = contact;
    }
  }
  c->contacts.count = t->stores ? count : c->contacts.count;
}

static void pass_sensors(const traversal *t, sf_controller *c) {
  int count = sf_pass_count(t->archive, c->sensors.count);
  require_memory(t, sf_array_reserve(&c->sensors, count));
  for (int i = 0; i < count && t->archive->problem == NULL; i++) {
    sf_ref sensor = sf_is_reading(t->archive) ? sf_ref_to(NULL) : c->sensors.items[i];
    sf_pass_ref(t->archive, c->object.world, NULL, SF_BIT(SF_GROUP_SENSORS), &sensor);
    if (t->stores) {
      c->sensors.items[i] = sensor;
    }
  }
  c->sensors.count = t->stores ? count : c->sensors.count;
}

/* Epochs depend on history, so a snapshot holds only whether the controller has seen the latest one. The
 * colliders are restored by now. */
static void set_controller(sf_controller *c, const sf_controller_copy *copy) {
  sf_controller_configure(c, &copy->settings, &copy->motion.state);
  set_motion(&c->object, &copy->motion);
  sf_set_ground_object(c, sf_world_find(c->object.world, copy->state.ground.object));
  c->state = copy->state;
  c->trace.count = 0;
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    c->seen_epoch[group] = c->object.world->epoch[group] - copy->has_missed_change[group];
  }
}

static void pass_controller(const traversal *t, sf_controller *c) {
  sf_controller_copy copy = {motion_of(&c->object), c->settings, c->state, {false}};
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    copy.has_missed_change[group] = c->seen_epoch[group] != c->object.world->epoch[group];
  }
  sf_pass_controller(t->archive, &c->object, &copy);
  if (t->stores) {
    set_controller(c, &copy);
  }
  pass_contacts(t, c);
  pass_sensors(t, c);
}

/* An older snapshot has no visits, so the dynamic colliders that are in a sensor enter it in the next step.
 */
static void pass_sensor_visits(const traversal *t) {
  const sf_world *world = &t->scene->world;
  sf_visit_list *inside = &t->scene->dynamic_sensors.inside;
  int count = t->archive->version >= 2 ? sf_pass_count(t->archive, inside->count) : 0;
  require_memory(t, sf_array_reserve(inside, count));
  sf_sensor_visit last = {sf_ref_to(NULL), sf_ref_to(NULL)};
  for (int i = 0; i < count && t->archive->problem == NULL; i++) {
    sf_sensor_visit visit = sf_is_reading(t->archive) ? last : inside->items[i];
    sf_pass_ref(t->archive, world, NULL, SF_BIT(SF_GROUP_SENSORS), &visit.sensor);
    sf_pass_ref(t->archive, world, NULL, SF_BIT(SF_GROUP_MOVING), &visit.collider);
    const sf_object *sensor = sf_world_find(world, visit.sensor),
                    *collider = sf_world_find(world, visit.collider);
    bool is_visit = sensor != NULL && sf_detects_dynamic(t->scene, sensor) && collider != NULL &&
                    collider->type == SF_DYNAMIC;
    sf_archive_require(t->archive, is_visit && sf_compare_visits(&last, &visit) < 0,
                       "its list of dynamic colliders in sensors does not suit this world");
    last = visit;
    if (t->stores) {
      inside->items[i] = visit;
    }
  }
  if (t->stores) {
    inside->count = count;
    t->scene->dynamic_sensors.seen_epoch = 0;
  }
}

static void pass_scene(const traversal *t) {
  sf_world *world = &t->scene->world;
  vec3 gravity = world->gravity;
  double tick_length = t->scene->tick_length;
  sf_archive_require(t->archive, sf_pass_u64(t->archive, world->objects_hash) == world->objects_hash,
                     "it is of a world with other objects");
  sf_pass_globals(t->archive, &gravity, &tick_length);
  if (t->stores) {
    sf_dynamics_reset(world);
    world->gravity = gravity;
    t->scene->tick_length = tick_length;
  }
  pass_statics(t);
  for (int type = SF_KINEMATIC; type <= SF_DYNAMIC; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      pass_moving_collider(t, sf_as_collider(object));
    }
  }
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->next) {
    pass_controller(t, sf_as_controller(object));
  }
  pass_sensor_visits(t);
}

void sf_scene_save(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(traversal){scene, archive, false});
}

void sf_scene_check_snapshot(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(traversal){scene, archive, false});
}

void sf_scene_restore(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(traversal){scene, archive, true});
}
