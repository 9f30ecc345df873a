#include "controller/queries.h"

#include "controller/one_way.h"

/* A dynamic collider may come this fraction of the skin deep, or this fraction of the radius if that is more.
 */
#define ALLOWED_SKIN_FRACTION 0.5
#define ALLOWED_RADIUS_FRACTION (10 * SF_DETAIL_FRACTION)

static bool ask_filter(sf_controller *c, sf_object *object) {
  if (!sf_has_callback(&c->object, SF_ON_FILTER)) {
    return true;
  }
  c->scene->is_locked = true;
  bool blocks = c->scene->ask_filter(c, object);
  c->scene->is_locked = false;
  return blocks;
}

/* The game's filter is asked once per object and query, and never from inside a query callback. */
static bool is_blocked_by(sf_controller *c, sf_object *object) {
  if (!c->scene->has_filters || c->scene->is_locked) {
    return true;
  }
  if (object->answers.filter_stamp != c->scene->answer_stamp) {
    object->answers.filter_stamp = c->scene->answer_stamp;
    object->answers.blocks = ask_filter(c, object) && (object->type != SF_CONTROLLER ||
                                                       ask_filter(sf_as_controller(object), &c->object));
  }
  return object->answers.blocks;
}

static bool accepts(void *context, sf_object *object) {
  const sf_body_query *query = context;
  sf_controller *c = query->c;
  /* A rider is not a ceiling for its carrier: it is moved out of the way afterwards. */
  bool is_rider = object->type == SF_CONTROLLER && sf_stands_on(sf_as_controller(object), &c->object);
  if (is_rider || (query->passes_through != NULL && query->passes_through(query, object))) {
    return false;
  }
  return is_blocked_by(c, object);
}

static bool would_meet(void *controller, sf_object *object) {
  sf_controller *c = controller;
  return sf_objects_collide(&c->object, object) && is_blocked_by(c, object);
}

void sf_see_what_body_meets(sf_query *query, sf_controller *c) {
  sf_forget_answers(c->scene);
  query->accepts = would_meet;
  query->context = c;
  query->one_way_blocks = sf_one_way_blocks_path;
  query->mover = &c->object;
}

sf_ride sf_ask_ride(sf_controller *c, sf_object *object) {
  sf_scene *scene = c->scene;
  if (object->answers.ride_stamp != scene->answer_stamp) {
    object->answers.ride_stamp = scene->answer_stamp;
    scene->is_locked = true;
    object->answers.ride = scene->ask_ride(c, object);
    scene->is_locked = false;
  }
  return object->answers.ride;
}

void sf_begin_query(sf_body_query *query, sf_controller *c) {
  sf_scene *scene = c->scene;
  sf_forget_answers(scene);
  query->c = c;
  query->filter =
      (sf_query){.world = &scene->world,
                 .groups = SF_SOLID_GROUPS,
                 .mask = c->object.state.mask,
                 .self = &c->object,
                 /* A query callback may have been called from the middle of a search of the cache. */
                 .cache = scene->is_locked ? NULL : &c->cache,
                 .accepts = scene->has_filters || c->object.first_rider != NULL ? accepts : NULL,
                 .context = query,
                 .one_way_blocks = sf_one_way_blocks,
                 .mover = &c->object};
  query->body = &c->part.convex;
  query->up = c->settings.up;
  query->size = sf_body_size(query->body);
  query->tolerance = sf_touch_tolerance(query->body, query->body->origin);
  query->passes_through = NULL;
}

void sf_pass_through(sf_body_query *query, sf_passes_through *passes_through, const void *context) {
  query->passes_through = passes_through;
  query->passes_context = context;
  query->filter.accepts = accepts;
}

static void add_touch(void *context, const sf_hit *touch) {
  sf_hit_list *list = context;
  sf_hit *entry = sf_array_push(list);
  if (entry != NULL) {
    *entry = *touch;
  } else {
    sf_hit_object(touch)->world->out_of_memory = true;
  }
}

static int compare_touches(const void *a, const void *b) {
  return sf_compare_pieces(((const sf_hit *)a)->piece, ((const sf_hit *)b)->piece);
}

sf_touches sf_find_touches(const sf_body_query *query, vec3 foot, double within, sf_hit_list *scratch) {
  scratch->count = 0;
  sf_visit_touching(&query->filter, query->body, sf_centre_at(query, foot), within, add_touch, scratch);
  sf_array_sort(scratch, compare_touches);
  return (sf_touches){scratch->items, scratch->count};
}

typedef struct room_check {
  const sf_body_query *query;
  bool has_room;
} room_check;

static void note_overlap(void *context, const sf_hit *touch) {
  room_check *check = context;
  check->has_room = check->has_room && !sf_is_overlap(check->query, touch);
}

bool sf_has_room(const sf_body_query *query, const sf_convex *body, vec3 centre) {
  room_check check = {query, true};
  sf_visit_touching(&query->filter, body, centre, -query->tolerance, note_overlap, &check);
  return check.has_room;
}

double sf_allowed_depth(const sf_controller *c, const sf_object *object) {
  if (object->type != SF_DYNAMIC) {
    return 0;
  }
  double depth =
      sf_max(ALLOWED_SKIN_FRACTION * c->settings.skin, ALLOWED_RADIUS_FRACTION * c->settings.radius);
  /* It must never reach the body's core, where a distance has no normal. */
  return sf_min(depth, ALLOWED_SKIN_FRACTION * c->part.convex.radius);
}
