#include "controller/resolve/crowd.h"

#include "controller/commit.h"
#include "controller/events.h"
#include "controller/resolve/depenetrate.h"

typedef struct neighbour_search {
  const sf_controller *pusher;
  sf_ref_list *neighbours;
} neighbour_search;

static void add_neighbour(void *context, const sf_hit *touch) {
  const neighbour_search *search = context;
  sf_controller *other = sf_as_controller(sf_hit_object(touch));
  if (!other->tick.was_pushed && other->state.status == SF_FREE) {
    vec3 normal = vec_negate(touch->at.normal);
    sf_report_contact(other, &(sf_contact){.object = sf_ref_to(&search->pusher->object),
                                           .triangle = SF_NO_TRIANGLE,
                                           .surface = {touch->at.point, normal},
                                           .motion = vec_scale(normal, touch->at.gap)});
    other->object.world->out_of_memory |= !sf_ref_list_append(search->neighbours, &other->object);
  }
}

/* Lists by id the controllers that the body overlaps and that have not been pushed yet, and reports the
 * contact to each. */
static void find_neighbours(sf_controller *c, sf_ref_list *neighbours) {
  sf_body_query query;
  sf_begin_query(&query, c);
  query.filter.groups = SF_BIT(SF_GROUP_CONTROLLERS);
  neighbours->count = 0;
  sf_visit_touching(&query.filter, query.body, query.body->origin, -query.tolerance, add_neighbour,
                    &(neighbour_search){c, neighbours});
  sf_ref_list_sort(neighbours);
}

static bool has_yet_to_give_way(const sf_body_query *query, const sf_object *object) {
  (void)query;
  return object->type == SF_CONTROLLER && !((const sf_controller *)object)->tick.was_pushed;
}

static void give_way(sf_controller *c, sf_hit_list *scratch) {
  sf_body_query query;
  sf_begin_query(&query, c);
  sf_pass_through(&query, has_yet_to_give_way, NULL);
  vec3 foot = sf_foot(c);
  if (sf_depenetrate(&query, &foot, scratch)) {
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
  }
  c->tick.was_pushed = c->tick.needs_settling = true;
}

/* A breadth-first search: each controller that gives way joins the queue, and pushes its own neighbours in
 * turn. */
void sf_push_neighbours(sf_controller *c, sf_scratch *scratch) {
  sf_ref_list *neighbours = &scratch->objects;
  sf_controller *last = c;
  while (c != NULL) {
    find_neighbours(c, neighbours);
    for (int i = 0; i < neighbours->count; i++) {
      sf_controller *other = sf_as_controller(sf_world_find(c->object.world, neighbours->items[i]));
      give_way(other, &scratch->touches);
      last->next_in_queue = other;
      last = other;
    }
    sf_controller *next = c->next_in_queue;
    c->next_in_queue = NULL;
    c = next;
  }
}
