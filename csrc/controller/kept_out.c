#include "controller/kept_out.h"

#include "controller/queries.h"
#include "controller/riding.h"
#include "dynamics/bodies.h"
#include "dynamics/manifold.h"
#include "dynamics/substep.h"

/* Moving one part of a compound out may move another in. */
enum { MAX_SHIFTS = 4 };

/* One that has gone further than the body's radius may have passed through, unless it is too light to have
 * moved the proxy. */
static bool may_have_passed(const sf_controller *c, const sf_collider *collider) {
  const sf_object *object = &collider->object;
  double travel = vec_length(vec_sub(object->state.pose.position, object->previous_pose.position));
  return travel >= sf_body_size(&c->part.convex) && !sf_is_light(c, collider);
}

/* The way out of a body with that centre, for the deepest part of an object with that pose. Zero if none is
 * deeper than allowed. */
static vec3 way_out_of_body(const sf_controller *c, vec3 centre, const sf_object *object,
                            const sf_pose *pose) {
  const sf_convex *body = &c->part.convex;
  double least_gap = -sf_allowed_depth(c, object) - sf_touch_tolerance(body, centre);
  vec3 way_out = VEC_ZERO;
  for (int i = 0; i < object->part_count; i++) {
    sf_convex part = object->parts[i].convex;
    if (!pose_equal(pose, &object->state.pose)) {
      part = sf_moved_shape(part, &object->state.pose, pose);
    }
    sf_separation at = sf_separate(body, centre, &part);
    if (at.gap < least_gap) {
      least_gap = at.gap;
      way_out = vec_scale(at.normal, at.gap);
    }
  }
  return way_out;
}

static bool is_in_body(const sf_controller *c, const sf_object *object) {
  return !vec_is_zero(way_out_of_body(c, c->part.convex.origin, object, &object->state.pose));
}

typedef struct light_search {
  const sf_controller *c;
  sf_ref_list *found;
} light_search;

static void add_if_light(void *context, sf_part *part) {
  const light_search *search = context;
  const sf_controller *c = search->c;
  sf_object *object = part->owner;
  if (object->type == SF_DYNAMIC && sf_is_awake(sf_as_collider(object)) && sf_object_has_moved(object) &&
      sf_is_light(c, sf_as_collider(object)) && sf_objects_collide(&c->object, object) &&
      (!sf_stands_on(c, object) || c->ride.has_slipped)) {
    object->world->out_of_memory |= !sf_ref_list_append(search->found, object);
  }
}

/* How far the body is about to be carried. If it has slipped, it goes down only as far as its ground lets it,
 * so that part of its way is left out. */
static vec3 coming_carry(const sf_controller *c, double dt) {
  if (!c->ride.has_slipped) {
    return vec_scale(sf_frame_velocity(c), dt);
  }
  vec3 up = c->settings.up, carry = c->ride.displacement;
  return vec_add_scaled(carry, up, sf_max(-vec_dot(carry, up), 0));
}

/* A collider that the level holds in the body is a lever, and would lift the body for nothing. So it could
 * not have got there, and goes back to where it was if that is less deep. */
static void turn_away(const sf_controller *c, vec3 centre, sf_object *object) {
  for (int shifts = 0; shifts < MAX_SHIFTS; shifts++) {
    vec3 shift = way_out_of_body(c, centre, object, &object->state.pose);
    if (vec_is_zero(shift)) {
      return;
    }
    if (!sf_dynamics_shift(sf_as_collider(object), shift)) {
      break;
    }
  }
  if (vec_length(way_out_of_body(c, centre, object, &object->previous_pose)) <
      vec_length(way_out_of_body(c, centre, object, &object->state.pose))) {
    sf_dynamics_put_back(sf_as_collider(object));
  }
}

void sf_turn_away_light_colliders(sf_controller *c, double dt, sf_ref_list *scratch) {
  sf_world *world = c->object.world;
  vec3 carry = coming_carry(c, dt), centre = vec_add(c->part.convex.origin, carry);
  scratch->count = 0;
  sf_world_visit_exactly(world, SF_GROUP_MOVING, c->object.state.mask, bounds_sweep(c->part.bounds, carry),
                         add_if_light, &(light_search){c, scratch});
  sf_ref_list_sort(scratch);
  sf_query meets = {.world = world};
  sf_see_what_body_meets(&meets, c);
  for (int i = 0; i < scratch->count; i++) {
    sf_object *object = sf_world_find(world, scratch->items[i]);
    bool is_inside = !vec_is_zero(way_out_of_body(c, centre, object, &object->state.pose));
    if (is_inside && meets.accepts(meets.context, object)) {
      turn_away(c, centre, object);
    }
  }
}

bool sf_were_kept_out(const sf_controller *c, const sf_ref_list *objects) {
  for (int i = 0; i < objects->count; i++) {
    sf_object *object = sf_world_find(c->object.world, objects->items[i]);
    if (object->type != SF_DYNAMIC || may_have_passed(c, sf_as_collider(object)) || is_in_body(c, object)) {
      return false;
    }
  }
  return true;
}
