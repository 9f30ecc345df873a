#include "controller/dynamic_sensors.h"

#include "controller/events.h"
#include "controller/sensor_touch.h"

bool sf_reserve_dynamic_sensor(sf_scene *scene) {
  sf_ref_list *sensors = &scene->dynamic_sensors.sensors;
  return sf_array_reserve(sensors, sensors->count + 1);
}

void sf_add_dynamic_sensor(sf_scene *scene, sf_object *sensor) {
  sf_ref_list *sensors = &scene->dynamic_sensors.sensors;
  int at = sensors->count++;
  for (; at > 0 && sensors->items[at - 1].id > sensor->id; at--) {
    sensors->items[at] = sensors->items[at - 1];
  }
  sensors->items[at] = sf_ref_to(sensor);
  sf_as_collider(sensor)->detects_dynamic = true;
}

bool sf_detects_dynamic(const sf_object *object) {
  return object->type != SF_CONTROLLER && ((const sf_collider *)object)->detects_dynamic;
}

/* ---- Lists of visits ---- */

static int compare_visits(const void *first, const void *second) {
  const sf_sensor_visit *a = first, *b = second;
  if (a->sensor.id != b->sensor.id) {
    return a->sensor.id < b->sensor.id ? -1 : 1;
  }
  return (a->collider.id > b->collider.id) - (a->collider.id < b->collider.id);
}

static bool has_visit(const sf_visit_list *list, sf_sensor_visit visit) {
  return list->count > 0 &&
         bsearch(&visit, list->items, (size_t)list->count, sizeof visit, compare_visits) != NULL;
}

/* Compounds may meet in several parts. */
void sf_sort_visits(sf_visit_list *list) {
  sf_array_sort(list, compare_visits);
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (kept == 0 || compare_visits(&list->items[kept - 1], &list->items[i]) != 0) {
      list->items[kept++] = list->items[i];
    }
  }
  list->count = kept;
}

/* ---- Finding them ---- */

typedef struct visit_search {
  sf_dynamic_sensors *all;
  sf_part *sensor;
} visit_search;

static void test_part(void *context, sf_part *part) {
  const visit_search *search = context;
  sf_dynamic_sensors *all = search->all;
  const sf_object *sensor = search->sensor->owner, *collider = part->owner;
  if (collider->type != SF_DYNAMIC || !sf_objects_collide(sensor, collider)) {
    return;
  }
  sf_sensor_visit visit = {sf_ref_to(sensor), sf_ref_to(collider)};
  bool was_inside = has_visit(&all->inside, visit);
  bool is_inside = sf_touches_sensor(part, search->sensor, was_inside);
  if (is_inside || (!was_inside && sf_has_crossed_sensor(part, search->sensor))) {
    sf_visit_list *list = is_inside ? &all->now_inside : &all->crossed;
    sf_sensor_visit *entry = sf_array_push(list);
    if (entry != NULL) {
      *entry = visit;
    }
    sensor->world->out_of_memory |= entry == NULL;
  }
}

static void find_visits(sf_dynamic_sensors *all, sf_world *world) {
  all->now_inside.count = all->crossed.count = 0;
  for (int i = 0; i < all->sensors.count; i++) {
    sf_object *sensor = sf_world_find(world, all->sensors.items[i]);
    for (int j = 0; sensor->state.enabled && j < sensor->part_count; j++) {
      sf_part *part = &sensor->parts[j];
      sf_world_visit_exactly(world, SF_GROUP_MOVING, sensor->state.mask, sf_sensor_reach(part), test_part,
                             &(visit_search){all, part});
    }
  }
  sf_sort_visits(&all->now_inside);
  sf_sort_visits(&all->crossed);
}

/* ---- Events ---- */

static void queue(sf_scene *scene, sf_sensor_visit visit, sf_callback callback) {
  sf_queue_event(scene, sf_world_find(&scene->world, visit.sensor), callback,
                 &(sf_contact){.object = visit.collider});
}

static void queue_changes(sf_scene *scene) {
  const sf_dynamic_sensors *all = &scene->dynamic_sensors;
  for (int i = 0; i < all->inside.count; i++) {
    if (!has_visit(&all->now_inside, all->inside.items[i])) {
      queue(scene, all->inside.items[i], SF_ON_EXIT);
    }
  }
  for (int i = 0; i < all->crossed.count; i++) {
    if (!has_visit(&all->now_inside, all->crossed.items[i])) {
      queue(scene, all->crossed.items[i], SF_ON_ENTER);
      queue(scene, all->crossed.items[i], SF_ON_EXIT);
    }
  }
  for (int i = 0; i < all->now_inside.count; i++) {
    if (!has_visit(&all->inside, all->now_inside.items[i])) {
      queue(scene, all->now_inside.items[i], SF_ON_ENTER);
    }
  }
}

void sf_update_dynamic_sensors(sf_scene *scene) {
  sf_dynamic_sensors *all = &scene->dynamic_sensors;
  sf_world *world = &scene->world;
  /* Epochs only go up, so their sum changes whenever one of them does. */
  uint64_t epoch = world->epoch[SF_GROUP_MOVING] + world->epoch[SF_GROUP_SENSORS];
  if (epoch == all->seen_epoch) {
    return;
  }
  find_visits(all, world);
  if (world->out_of_memory) {
    return;
  }
  all->seen_epoch = epoch;
  queue_changes(scene);
  sf_visit_list old = all->inside;
  all->inside = all->now_inside;
  all->now_inside = old;
}

static void remove_visits_of(sf_visit_list *list, const sf_object *object) {
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (list->items[i].sensor.id != object->id && list->items[i].collider.id != object->id) {
      list->items[kept++] = list->items[i];
    }
  }
  list->count = kept;
}

void sf_leave_dynamic_sensors(sf_scene *scene, const sf_object *collider) {
  for (int i = 0, count = scene->events.count; i < count; i++) {
    sf_event event = scene->events.items[i];
    bool is_of_sensor = event.callback == SF_ON_ENTER || event.callback == SF_ON_EXIT;
    if (is_of_sensor && event.contact.object.id == collider->id &&
        sf_world_find(&scene->world, event.receiver) != NULL) {
      scene->events.items[i].receiver = sf_ref_to(NULL);
      queue(scene, (sf_sensor_visit){event.receiver, event.contact.object}, event.callback);
    }
  }
  sf_visit_list *inside = &scene->dynamic_sensors.inside;
  for (int i = 0; i < inside->count; i++) {
    if (inside->items[i].collider.id == collider->id) {
      queue(scene, inside->items[i], SF_ON_EXIT);
    }
  }
  remove_visits_of(inside, collider);
  /* If a callback raises an error, the collider is not destroyed, and must enter again. */
  scene->dynamic_sensors.seen_epoch = 0;
}

void sf_forget_in_dynamic_sensors(sf_scene *scene, const sf_object *object) {
  sf_dynamic_sensors *all = &scene->dynamic_sensors;
  if (object->type != SF_DYNAMIC && !sf_detects_dynamic(object)) {
    return;
  }
  remove_visits_of(&all->inside, object);
  int kept = 0;
  for (int i = 0; i < all->sensors.count; i++) {
    all->sensors.items[kept] = all->sensors.items[i];
    kept += all->sensors.items[i].id != object->id;
  }
  all->sensors.count = kept;
}
