/* One walk over the scene saves, checks and restores. It passes copies of each object's fields, and only a
 * restore stores them back. */
#include "snapshot/snapshot.h"

#include "controller/commit.h"
#include "dynamics/bodies.h"
#include "snapshot/fields.h"

typedef struct walk {
  sf_scene *scene;
  sf_archive *archive;
  bool commits;
} walk;

static void require_memory(const walk *w, bool has_memory) {
  sf_archive_require(w->archive, has_memory, SF_ARCHIVE_NO_MEMORY);
}

/* ---- Static colliders: only those that differ from how they were made ---- */

/* Leaves the list with just those, in the order of their ids. */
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

/* Resets the listed colliders from `next` up to `end` whose ids are below `id`. Returns the one after `id`.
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

static void pass_statics(const walk *w) {
  sf_world *world = &w->scene->world;
  sf_ref_list *altered = &world->altered_statics;
  tidy_altered_statics(world);
  int listed = altered->count, next = 0, count = sf_pass_count(w->archive, listed);
  sf_archive_require(w->archive, count <= world->slots.count, "it has more colliders than the world");
  require_memory(w, w->archive->problem != NULL || sf_array_reserve(altered, listed + count));
  uint64_t last_id = 0;
  for (int i = 0; i < count && w->archive->problem == NULL; i++) {
    sf_ref ref = sf_is_reading(w->archive) ? sf_ref_to(NULL) : altered->items[i];
    sf_pass_ref(w->archive, world, NULL, SF_BIT(SF_GROUP_STATIC) | SF_BIT(SF_GROUP_SENSORS), &ref);
    sf_object *object = sf_world_find(world, ref);
    if (object == NULL || object->type != SF_STATIC || object->id <= last_id) {
      sf_archive_refuse(w->archive, "its list of static colliders is wrong");
      return;
    }
    last_id = object->id;
    sf_object_state state = object->state;
    sf_pass_object_state(w->archive, &state);
    if (w->commits) {
      next = reset_statics_before(world, next, listed, object->id);
      sf_collider_set_state(sf_as_collider(object), &state);
    }
  }
  if (w->commits) {
    reset_statics_before(world, next, listed, UINT64_MAX);
  }
}

/* ---- What moves ---- */

static sf_motion_image motion_of(const sf_object *object) {
  return (sf_motion_image){object->state, object->previous_pose, object->turn, object->velocity,
                           object->angular_velocity};
}

static void set_motion(sf_object *object, const sf_motion_image *motion) {
  object->state = motion->state;
  object->previous_pose = motion->previous_pose;
  object->turn = motion->turn;
  object->velocity = motion->velocity;
  object->angular_velocity = motion->angular_velocity;
}

static void pass_moving_collider(const walk *w, sf_collider *collider) {
  sf_motion_image motion = motion_of(&collider->object);
  sf_kinematic_motion drive = collider->motion;
  sf_pass_motion(w->archive, &motion);
  if (collider->object.type == SF_KINEMATIC) {
    sf_pass_kinematic_motion(w->archive, &drive);
  }
  if (w->commits) {
    set_motion(&collider->object, &motion);
    collider->motion = drive;
    sf_collider_place(collider);
  }
}

static void pass_contacts(const walk *w, sf_controller *c) {
  int count = sf_pass_count(w->archive, c->contacts.count);
  sf_archive_require(w->archive, count <= SF_MAX_CONTACTS, "a controller has too many contacts");
  require_memory(w, w->archive->problem != NULL || sf_array_reserve(&c->contacts, count));
  for (int i = 0; i < count && w->archive->problem == NULL; i++) {
    sf_contact contact = sf_is_reading(w->archive) ? (sf_contact){.triangle = 0} : c->contacts.items[i];
    sf_pass_contact(w->archive, &c->object, &contact);
    if (w->commits) {
      c->contacts.items[i] = contact;
    }
  }
  c->contacts.count = w->commits ? count : c->contacts.count;
}

static void pass_sensors(const walk *w, sf_controller *c) {
  int count = sf_pass_count(w->archive, c->sensors.count);
  require_memory(w, sf_array_reserve(&c->sensors, count));
  for (int i = 0; i < count && w->archive->problem == NULL; i++) {
    sf_ref sensor = sf_is_reading(w->archive) ? sf_ref_to(NULL) : c->sensors.items[i];
    sf_pass_ref(w->archive, c->object.world, NULL, SF_BIT(SF_GROUP_SENSORS), &sensor);
    if (w->commits) {
      c->sensors.items[i] = sensor;
    }
  }
  c->sensors.count = w->commits ? count : c->sensors.count;
}

/* Epochs depend on history, so only whether one is behind is kept. The colliders are restored by now. */
static void set_controller(sf_controller *c, const sf_controller_image *image) {
  sf_controller_configure(c, &image->settings, &image->motion.state);
  set_motion(&c->object, &image->motion);
  sf_set_ground_object(c, sf_world_find(c->object.world, image->state.ground.object));
  c->state = image->state;
  c->trace.count = 0;
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    c->seen_epoch[group] = c->object.world->epoch[group] - image->has_missed_change[group];
  }
}

static void pass_controller(const walk *w, sf_controller *c) {
  sf_controller_image image = {motion_of(&c->object), c->settings, c->state, {false}};
  for (int group = 0; group < SF_GROUP_COUNT; group++) {
    image.has_missed_change[group] = c->seen_epoch[group] != c->object.world->epoch[group];
  }
  sf_pass_controller(w->archive, &c->object, &image);
  if (w->commits) {
    set_controller(c, &image);
  }
  pass_contacts(w, c);
  pass_sensors(w, c);
}

static void pass_scene(const walk *w) {
  sf_world *world = &w->scene->world;
  vec3 gravity = world->gravity;
  double tick_length = w->scene->tick_length;
  sf_archive_require(w->archive, sf_pass_u64(w->archive, world->objects_hash) == world->objects_hash,
                     "it is of a world with other objects");
  sf_pass_globals(w->archive, &gravity, &tick_length);
  if (w->commits) {
    sf_dynamics_reset(world);
    world->gravity = gravity;
    w->scene->tick_length = tick_length;
  }
  pass_statics(w);
  for (int type = SF_KINEMATIC; type <= SF_DYNAMIC; type++) {
    for (sf_object *object = world->first[type]; object != NULL; object = object->next) {
      pass_moving_collider(w, sf_as_collider(object));
    }
  }
  for (sf_object *object = world->first[SF_CONTROLLER]; object != NULL; object = object->next) {
    pass_controller(w, sf_as_controller(object));
  }
}

void sf_scene_save(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(walk){scene, archive, false});
}

void sf_scene_check_snapshot(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(walk){scene, archive, false});
}

void sf_scene_restore(sf_scene *scene, sf_archive *archive) {
  pass_scene(&(walk){scene, archive, true});
}
