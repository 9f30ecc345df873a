#include "controller/queries.h"

/* Dynamic colliders may come this share of the skin deep, or at least this share of the radius. */
#define DYNAMIC_SKIN_FRACTION 0.5
#define DYNAMIC_RADIUS_FRACTION 0.01
/* A world that is never stepped would otherwise trace for ever. */
enum { MAX_TRACE_ENTRIES = 4096 };

static bool filter_blocks(sf_controller *c, sf_object *object) {
  if (!sf_has_callback(&c->object, SF_ON_FILTER)) {
    return true;
  }
  c->scene->is_locked = true;
  bool blocks = c->scene->ask_filter(c, object);
  c->scene->is_locked = false;
  return blocks;
}

/* The game is asked once an object and phase, and never from within its own answer. */
static bool accepts(void *context, sf_object *object) {
  const sf_probe *probe = context;
  sf_controller *c = probe->c;
  /* A rider is no ceiling to its carrier: it is moved out of the way afterwards. */
  bool is_rider =
      object->type == SF_CONTROLLER && sf_as_controller(object)->state.ground.object.id == c->object.id;
  if (is_rider || (probe->passes != NULL && probe->passes(probe, object))) {
    return false;
  }
  if (!c->scene->has_filters || c->scene->is_locked) {
    return true;
  }
  if (object->answers.filter_stamp != c->scene->answer_stamp) {
    object->answers.filter_stamp = c->scene->answer_stamp;
    object->answers.blocks =
        filter_blocks(c, object) &&
        (object->type != SF_CONTROLLER || filter_blocks(sf_as_controller(object), &c->object));
  }
  return object->answers.blocks;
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

void sf_probe_begin(sf_probe *probe, sf_controller *c) {
  sf_scene *scene = c->scene;
  scene->answer_stamp += !scene->is_locked;
  probe->c = c;
  probe->query = (sf_query){.world = &scene->world,
                            .groups = SF_SOLID_GROUPS,
                            .mask = c->object.state.mask,
                            .self = &c->object,
                            /* A question may come from the middle of a walk through the cache. */
                            .cache = scene->is_locked ? NULL : &c->cache,
                            .accepts = scene->has_filters || c->object.first_rider != NULL ? accepts : NULL,
                            .context = probe};
  probe->body = &c->part.convex;
  probe->up = c->settings.up;
  probe->size = sf_body_size(probe->body);
  probe->tolerance = sf_contact_tolerance(probe->body, probe->body->origin);
  probe->passes = NULL;
}

void sf_probe_pass_through(sf_probe *probe, bool (*passes)(const sf_probe *, const sf_object *)) {
  probe->passes = passes;
  probe->query.accepts = accepts;
}

void sf_probe_trace(const sf_probe *probe, sf_phase phase, vec3 foot, vec3 delta, const sf_hit *hit) {
  sf_controller *c = probe->c;
  sf_trace_entry *entry = c->trace.count < MAX_TRACE_ENTRIES ? sf_array_push(&c->trace) : NULL;
  if (entry != NULL) {
    *entry = (sf_trace_entry){.phase = phase, .from = foot, .delta = delta, .fraction = 1};
    if (hit != NULL) {
      entry->object = sf_ref_to(sf_hit_object(hit));
      entry->fraction = hit->fraction;
      entry->at = hit->at;
    }
  }
}

bool sf_probe_refuse(const sf_probe *probe, sf_refusal refusal) {
  if (probe->c->is_traced && probe->c->trace.count > 0) {
    probe->c->trace.items[probe->c->trace.count - 1].refusal = refusal;
  }
  return false;
}

static void add_touch(void *context, const sf_hit *touch) {
  sf_scene *scene = context;
  sf_hit *entry = sf_array_push(&scene->touches);
  if (entry != NULL) {
    *entry = *touch;
  } else {
    scene->world.out_of_memory = true;
  }
}

static int compare_touches(const void *a, const void *b) {
  return sf_compare_pieces(((const sf_hit *)a)->piece, ((const sf_hit *)b)->piece);
}

void sf_probe_touches(const sf_probe *probe, vec3 foot, double within) {
  sf_scene *scene = probe->c->scene;
  scene->touches.count = 0;
  sf_visit_touching(&probe->query, probe->body, sf_probe_centre(probe, foot), within, add_touch, scene);
  sf_array_sort(&scene->touches, compare_touches);
}

typedef struct room_check {
  const sf_probe *probe;
  bool is_free;
} room_check;

static void note_overlap(void *context, const sf_hit *touch) {
  room_check *check = context;
  check->is_free = check->is_free && !sf_probe_is_overlap(check->probe, touch);
}

bool sf_probe_is_free(const sf_probe *probe, const sf_convex *body, vec3 centre) {
  room_check check = {probe, true};
  sf_visit_touching(&probe->query, body, centre, -probe->tolerance, note_overlap, &check);
  return check.is_free;
}

double sf_allowed_depth(const sf_controller *c, const sf_object *object) {
  if (object->type != SF_DYNAMIC) {
    return 0;
  }
  double depth =
      sf_max(DYNAMIC_SKIN_FRACTION * c->settings.skin, DYNAMIC_RADIUS_FRACTION * c->settings.radius);
  return sf_min(depth, DYNAMIC_SKIN_FRACTION * c->part.convex.radius);
}
