#include "controller/resolve/crowd.h"

#include "controller/commit.h"
#include "controller/resolve/recover.h"

static bool has_yet_to_give_way(const sf_probe *probe, const sf_object *object) {
  (void)probe;
  return object->type == SF_CONTROLLER && !((const sf_controller *)object)->stepping.was_pushed;
}

static void note_in_the_way(void *context, const sf_hit *touch) {
  sf_controller *pusher = context, *other = sf_as_controller(sf_hit_object(touch));
  if (!other->stepping.was_pushed && other->state.status == SF_FREE) {
    vec3 normal = vec_negate(touch->at.normal);
    sf_report_contact(other, &(sf_contact){.object = sf_ref_to(&pusher->object),
                                           .triangle = SF_NO_TRIANGLE,
                                           .surface = {touch->at.point, normal},
                                           .motion = vec_scale(normal, touch->at.gap)});
    pusher->object.world->out_of_memory |= !sf_ref_list_append(&pusher->scene->nearby, &other->object);
  }
}

static void list_those_in_the_way(sf_controller *c) {
  sf_probe probe;
  sf_probe_begin(&probe, c);
  probe.query.groups = SF_BIT(SF_GROUP_CONTROLLERS);
  c->scene->nearby.count = 0;
  sf_visit_touching(&probe.query, probe.body, probe.body->origin, -probe.tolerance, note_in_the_way, c);
  sf_ref_list_sort(&c->scene->nearby);
}

static void give_way(sf_controller *c) {
  sf_probe probe;
  sf_probe_begin(&probe, c);
  sf_probe_pass_through(&probe, has_yet_to_give_way);
  vec3 foot = sf_foot(c);
  if (sf_depenetrate(&probe, &foot)) {
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
  }
  c->stepping.was_pushed = c->stepping.needs_settling = true;
}

void sf_pass_push_on(sf_controller *c) {
  const sf_ref_list *in_the_way = &c->scene->nearby;
  sf_controller *last = c;
  while (c != NULL) {
    list_those_in_the_way(c);
    for (int i = 0; i < in_the_way->count; i++) {
      sf_controller *other = sf_as_controller(sf_world_find(c->object.world, in_the_way->items[i]));
      give_way(other);
      last = last->stepping.next_in_queue = other;
    }
    sf_controller *next = c->stepping.next_in_queue;
    c->stepping.next_in_queue = NULL;
    c = next;
  }
}
