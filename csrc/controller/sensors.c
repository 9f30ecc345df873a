#include "controller/sensors.h"

#include "base/ranges.h"

static void append(sf_ref_list *list, sf_object *sensor) {
  bool is_repeat = list->count > 0 && list->items[list->count - 1].id == sensor->id;
  if (!is_repeat && !sf_ref_list_append(list, sensor)) {
    sensor->world->out_of_memory = true;
  }
}

/* Refuses every hit, so that the sweep goes on to find them all. */
static bool note_crossed(void *context, sf_object *sensor) {
  append(&((sf_scene *)context)->crossed, sensor);
  return false;
}

static void note_inside(void *context, const sf_hit *touch) {
  append(&((sf_scene *)context)->nearby, sf_hit_object(touch));
}

static sf_query sensor_query(const sf_controller *c) {
  return (sf_query){.world = c->object.world,
                    .groups = SF_BIT(SF_GROUP_SENSORS),
                    .mask = c->object.state.mask,
                    .self = &c->object,
                    .context = c->scene};
}

static void cross(sf_controller *c, sf_object *only, vec3 from_centre, vec3 to_centre) {
  sf_query query = sensor_query(c);
  query.accepts = note_crossed;
  query.only = only;
  sf_hit hit;
  sf_sweep(&query, &c->without_skin, from_centre, vec_sub(to_centre, from_centre), &hit);
}

static void tell(sf_controller *c, sf_ref sensor, sf_callback callback) {
  const sf_object *object = sf_world_find(c->object.world, sensor);
  if (object != NULL) {
    sf_scene_queue(c->scene, object, callback, &(sf_contact){.object = sf_ref_to(&c->object)});
  }
}

static void report_changes(sf_controller *c) {
  sf_ref_list *was = &c->sensors, *now = &c->scene->nearby, *crossed = &c->scene->crossed;
  sf_query query = sensor_query(c);
  now->count = 0;
  sf_visit_touching(&query, &c->without_skin, c->without_skin.origin, 0, note_inside, c->scene);
  sf_ref_list_sort(now);
  sf_ref_list_sort(crossed);
  if (!sf_array_reserve(was, now->count)) {
    c->object.world->out_of_memory = true;
    return;
  }
  for (int i = 0; i < was->count; i++) {
    if (!sf_ref_list_has(now, was->items[i])) {
      tell(c, was->items[i], SF_ON_EXIT);
    }
  }
  for (int i = 0; i < crossed->count; i++) {
    if (!sf_ref_list_has(was, crossed->items[i]) && !sf_ref_list_has(now, crossed->items[i])) {
      tell(c, crossed->items[i], SF_ON_ENTER);
      tell(c, crossed->items[i], SF_ON_EXIT);
    }
  }
  for (int i = 0; i < now->count; i++) {
    if (!sf_ref_list_has(was, now->items[i])) {
      tell(c, now->items[i], SF_ON_ENTER);
    }
  }
  for (was->count = 0; was->count < now->count; was->count++) {
    was->items[was->count] = now->items[was->count];
  }
}

void sf_sense_path(sf_controller *c, vec3 start, const vec3 *waypoints, int count) {
  c->scene->crossed.count = 0;
  vec3 from = vec_add(start, c->to_centre);
  for (int i = 0; i <= count; i++) {
    vec3 to = i < count ? vec_add(waypoints[i], c->to_centre) : c->without_skin.origin;
    cross(c, NULL, from, to);
    from = to;
  }
  report_changes(c);
}

static void note_nearby(void *context, sf_part *part) {
  append(&((sf_scene *)context)->nearby, part->owner);
}

void sf_sense_tick(sf_controller *c) {
  sf_world *world = c->object.world;
  sf_ref_list *nearby = &c->scene->nearby;
  vec3 start = vec_add(c->object.previous_pose.position, c->to_centre), end = c->without_skin.origin;
  if (c->seen_epoch[SF_GROUP_SENSORS] == world->epoch[SF_GROUP_SENSORS] && !c->stepping.needs_settling) {
    return;
  }
  c->seen_epoch[SF_GROUP_SENSORS] = world->epoch[SF_GROUP_SENSORS];
  nearby->count = c->scene->crossed.count = 0;
  sf_world_visit(world, SF_BIT(SF_GROUP_SENSORS), c->object.state.mask,
                 &(bc_region){c->part.bounds, vec_sub(start, end)}, note_nearby, c->scene);
  sf_ref_list_sort(nearby);
  for (int i = 0; i < nearby->count; i++) {
    sf_object *sensor = sf_world_find(world, nearby->items[i]);
    bool has_moved = sf_object_has_moved(sensor);
    cross(c, sensor,
          has_moved ? pose_to_world(&sensor->state.pose, pose_to_local(&sensor->previous_pose, start))
                    : start,
          end);
  }
  report_changes(c);
}

static void note_touch(void *is_touching, const sf_hit *touch) {
  (void)touch;
  *(bool *)is_touching = true;
}

double sf_immersion_in(const sf_controller *c, sf_object *sensor) {
  sf_query query = {
      .world = c->object.world, .groups = SF_BIT(SF_GROUP_SENSORS), .mask = UINT32_MAX, .only = sensor};
  vec3 axis = vec_scale(c->settings.up, c->settings.height), head = vec_add(sf_foot(c), axis);
  sf_convex point = sf_convex_capsule(SF_MIN_SIZE, 0, c->settings.up);
  bool is_under = false;
  sf_visit_touching(&query, &point, head, 0, note_touch, &is_under);
  if (is_under) {
    return 1;
  }
  sf_hit hit;
  return sf_raycast(&query, head, vec_negate(axis), &hit) ? 1 - hit.fraction : 0;
}
