#include "controller/proxy.h"

#include "controller/events.h"
#include "controller/move/planes.h"
#include "controller/overhead.h"
#include "controller/riding.h"
#include "dynamics/bodies.h"
#include "dynamics/contacts.h"

/* A proxy looks for contacts at most this many radii further, in case it is knocked. */
#define MAX_KNOCK_TRAVEL_RADII 8.0
/* The solver's errors need this fraction of the radius as leeway. A box with a thin skin lets nothing sink so
 * deep, so its proxy stops colliders that much sooner. */
#define LEAST_LEEWAY_FRACTION (10 * SF_DETAIL_FRACTION)

/* Ground that moves less than a fall of one tick is at rest. A proxy on it would keep it from sleeping. */
static bool is_light_and_moving(const sf_controller *c, const sf_object *ground) {
  const sf_collider *collider = (const sf_collider *)ground;
  double tick = c->scene->tick_length, fall = vec_length(c->object.world->gravity) * tick * tick;
  return ground->type == SF_DYNAMIC && sf_is_light(c, collider) && collider->substep.travel > fall;
}

/* The ground that a body rests on is left to its load; see riding.c. But a load is only a point. A ball could
 * roll under a body that stands on its steep side, and something light could tip up or tumble under the foot.
 * The proxy must then be in the way, or the body would be lifted for nothing. */
static bool rests_on(const sf_controller *c, const sf_object *object) {
  return sf_stands_on(c, object) && !is_light_and_moving(c, object) &&
         vec_dot(c->state.ground.contact.normal, c->settings.up) >= c->slope_cosine;
}

static void widen_reach(void *context, sf_part *part) {
  const sf_collider *body = context;
  sf_controller *c = sf_as_controller(part->owner);
  if (sf_objects_collide(&body->object, part->owner) && !rests_on(c, &body->object)) {
    double reach =
        body->substep.travel + body->substep.knock_travel + SF_NEIGHBOUR_FRACTION * c->settings.radius;
    c->proxy.reach = sf_max(c->proxy.reach, reach);
    c->proxy.mass = sf_max(c->proxy.mass, body->mass / SF_MAX_MASS_RATIO);
  }
}

/* Sets the proxy's reach and mass for each controller that this dynamic collider may hit. */
static void find_controllers_near(sf_collider *body, double dt) {
  sf_object *object = &body->object;
  double fall = vec_length(object->world->gravity) * dt * dt;
  double margin = sf_turning_travel(object, dt) + body->substep.knock_travel + fall;
  for (int i = 0; i < object->part_count; i++) {
    sf_bounds bounds = object->parts[i].bounds;
    bounds = bounds_grow(bounds, margin + SF_NEIGHBOUR_FRACTION * vec_largest(bounds_half(bounds)));
    sf_world_visit_exactly(object->world, SF_GROUP_CONTROLLERS, object->state.mask,
                           bounds_sweep(bounds, vec_scale(object->velocity, dt)), widen_reach, body);
  }
}

typedef struct drive {
  sf_controller *c;
  double reach;
} drive;

static void wake_if_in_the_way(void *context, sf_part *part) {
  const drive *d = context;
  sf_controller *c = d->c;
  if (part->owner->type == SF_DYNAMIC && sf_objects_collide(&c->object, part->owner) &&
      !rests_on(c, part->owner)) {
    sf_wake(sf_as_collider(part->owner));
    c->proxy.reach = sf_max(c->proxy.reach, d->reach);
  }
}

static void prepare_to_be_driven(void *context, sf_part *part) {
  const sf_collider *mover = context;
  sf_controller *c = sf_as_controller(part->owner);
  if (sf_objects_collide(&mover->object, part->owner)) {
    drive d = {c, mover->substep.travel + SF_NEIGHBOUR_FRACTION * c->settings.radius};
    sf_world_visit_exactly(c->object.world, SF_GROUP_MOVING, c->object.state.mask,
                           bounds_grow(part->bounds, d.reach), wake_if_in_the_way, &d);
  }
}

/* A kinematic collider may push or lift a controller into a dynamic one. The proxy must move that out of the
 * way, even if it sleeps, or the controller would be crushed against it. */
static void find_driven_controllers(sf_collider *mover) {
  sf_object *object = &mover->object;
  for (const sf_part *part = object->parts; part < object->parts + object->part_count; part++) {
    sf_world_visit_exactly(object->world, SF_GROUP_CONTROLLERS, object->state.mask,
                           bounds_grow(part->swept, SF_DETAIL_FRACTION * sf_part_size(part)),
                           prepare_to_be_driven, mover);
  }
}

/* Pushing has its own limited force, so the proxy gets none of the controller's speed toward a dynamic
 * collider. */
static vec3 own_velocity(const sf_body_query *query, double dt, sf_scratch *scratch) {
  sf_controller *c = query->c;
  /* If the proxy pushed the body's own ground, the body would be carried along by its own walk. */
  const sf_object *ground = sf_ground_object(c);
  if (ground != NULL && ground->type == SF_DYNAMIC && !rests_on(c, ground)) {
    return VEC_ZERO;
  }
  /* A step or a snap takes no time, so it is not a speed. */
  vec3 moved = vec_add_scaled(c->state.displacement[SF_BY_MOVE], query->up, -c->state.step_offset);
  vec3 velocity = sf_velocity_over_tick(c, moved);
  sf_body_query moving = *query;
  moving.filter.groups = SF_BIT(SF_GROUP_MOVING);
  sf_touches touches =
      sf_find_touches(&moving, sf_foot(c), c->proxy.reach + vec_length(velocity) * dt, &scratch->touches);
  sf_planes planes = {.count = 0};
  for (int i = 0; i < touches.count; i++) {
    const sf_object *object = sf_hit_object(&touches.items[i]);
    if (object->type == SF_DYNAMIC && !rests_on(c, object)) {
      sf_planes_add(&planes, touches.items[i].at.normal, 0);
    }
  }
  return sf_planes_clip(&planes, velocity);
}

/* A controller that brakes at once would meet a boulder from rest in every tick, and at a high tick rate
 * would stop it dead. So the proxy keeps the speed of a shove, less what the controller's push force takes
 * off. */
static vec3 with_shove(const sf_controller *c, vec3 velocity, double dt) {
  vec3 direction = vec_unit(c->state.shove);
  double speed = vec_length(c->state.shove) - c->settings.push_force / c->proxy.mass * dt;
  return vec_add_scaled(velocity, direction, sf_max(sf_max(speed, 0) - vec_dot(velocity, direction), 0));
}

/* The body is still where a dynamic collider stopped its rise. The proxy goes on from there. It slows
 * down as the collider does, so that two that fly together do not press on each other. */
static vec3 with_rise(const sf_controller *c, vec3 velocity, const sf_substep *step) {
  vec3 up = c->settings.up;
  double elapsed = c->scene->tick_length * step->start_fraction + step->dt, speed = sf_speed_into_overhead(c);
  speed += speed > 0 ? vec_dot(c->object.world->gravity, up) * elapsed : 0;
  return speed > 0 ? vec_add_scaled(velocity, up, speed - vec_dot(velocity, up)) : velocity;
}

static bool passes_while_going_back(const sf_body_query *query, const sf_object *object) {
  return object->type != SF_DYNAMIC || rests_on(query->c, object);
}

/* The controller may have gone round a dynamic collider, or stepped down from it. The straight way back stops
 * there, or the proxy would come through that collider and knock it away. */
static vec3 go_back(const sf_body_query *query, vec3 centre, vec3 way_back) {
  sf_body_query back = *query;
  back.filter.context = &back;
  back.filter.groups = SF_BIT(SF_GROUP_MOVING);
  back.filter.cache = NULL;
  sf_pass_through(&back, passes_while_going_back, NULL);
  sf_hit hit;
  bool has_hit = sf_sweep(&back.filter, query->body, centre, way_back, &hit);
  return vec_add_scaled(centre, way_back, has_hit ? hit.fraction : 1);
}

/* A carry includes the snap that follows it, and that takes no time. */
static vec3 carry_velocity(const sf_controller *c) {
  vec3 velocity = sf_velocity_over_tick(c, c->state.displacement[SF_BY_CARRY]);
  double excess = vec_length(velocity) - vec_length(c->state.ground_velocity);
  return excess > 0 ? vec_add_scaled(velocity, vec_unit(velocity), -excess) : velocity;
}

/* A controller moves after the dynamic colliders, so it is one move ahead of them. The proxy makes that move
 * again, in time with them. */
static sf_motion start_motion(const sf_body_query *query, const sf_substep *step, sf_scratch *scratch) {
  sf_controller *c = query->c;
  double tick = c->scene->tick_length;
  vec3 own = own_velocity(query, tick, scratch), carry = carry_velocity(c);
  vec3 centre = vec_add(c->part.convex.origin, c->proxy.displacement);
  centre = vec_add_scaled(centre, carry, tick * step->start_fraction);
  centre = go_back(query, centre,
                   vec_scale(own, tick * step->start_fraction - sf_min(tick, c->state.tick_length)));
  c->proxy.velocity_without_shove = vec_add(own, carry);
  c->proxy.velocity = with_rise(c, with_shove(c, c->proxy.velocity_without_shove, step->dt), step);
  return (sf_motion){{centre, QUAT_IDENTITY}, c->proxy.velocity, VEC_ZERO};
}

static void add_strike(const sf_moving_shape *moving, const sf_substep *step, const sf_hit *hit,
                       vec3 displacement) {
  sf_scene *scene = ((const sf_controller *)moving->query.self)->scene;
  sf_event_list *strikes = moving->strike_context;
  double tick_fraction = step->dt / scene->tick_length;
  sf_event *strike = sf_array_push(strikes);
  scene->world.out_of_memory |= strike == NULL;
  if (strike != NULL) {
    *strike = (sf_event){SF_ON_HIT, sf_ref_to(moving->query.self),
                         sf_contact_from(hit, vec_scale(displacement, 1 / tick_fraction), false)};
    strike->contact.fraction = sf_min(step->start_fraction + hit->fraction * tick_fraction, 1);
  }
}

/* The floor would stop a rising proxy, and the collider would then bounce as if off a floor that rose. */
static double restitution_of(const sf_controller *c) {
  return sf_speed_into_overhead(c) > 0 ? 0 : 1;
}

/* The solver ends an overlap with any force that it needs. It must not lift a boulder off a crushed body. */
static bool is_crushed_by_heavier(const sf_controller *c) {
  sf_object *crusher = sf_world_find(c->object.world, c->state.crusher);
  return crusher != NULL && crusher->type == SF_DYNAMIC && sf_as_collider(crusher)->mass > c->settings.mass;
}

static void add_proxy(sf_controller *c, const sf_substep *step, sf_event_list *strikes, sf_scratch *scratch,
                      sf_contact_scratch *contact_scratch) {
  sf_world *world = c->object.world;
  sf_body_query query;
  sf_begin_query(&query, c);
  const sf_object *ground = sf_ground_object(c);
  sf_convex shape = c->part.convex;
  sf_motion motion = start_motion(&query, step, scratch);
  shape.origin = motion.pose.position;
  c->proxy.rigid = sf_solver_add_temporary(world->dynamics, c->proxy.mass, &motion);
  if (c->proxy.rigid == NULL) {
    world->out_of_memory = true;
    return;
  }
  double allowed_depth = sf_allowed_depth(c, world->first[SF_DYNAMIC]);
  /* The wall margin is as deep as a dynamic collider may sink into the skin. So when one pins the body
   * against a wall, it stops before it has sunk that deep. */
  sf_add_contacts(
      &(sf_moving_shape){.query = query.filter,
                         .rigid = c->proxy.rigid,
                         .shape = &shape,
                         .thickness = 2 * query.size,
                         .restitution = restitution_of(c),
                         .velocity = motion.velocity,
                         .deviation = sf_min(c->proxy.reach, MAX_KNOCK_TRAVEL_RADII * query.size),
                         .search_distance = c->proxy.reach,
                         .ground = ground != NULL && rests_on(c, ground) ? ground : NULL,
                         .wall_margin = allowed_depth,
                         .skin = sf_max(LEAST_LEEWAY_FRACTION * c->settings.radius - allowed_depth, 0),
                         .keeps_overlap = !vec_is_zero(c->state.shove) || is_crushed_by_heavier(c),
                         .on_strike = add_strike,
                         .strike_context = strikes},
      step, contact_scratch);
}

void sf_add_proxies(sf_world *world, const sf_substep *step, sf_event_list *strikes, sf_scratch *scratch,
                    sf_contact_scratch *contact_scratch) {
  for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
    c->proxy.rigid = NULL;
    c->proxy.reach = 0;
    c->proxy.mass = c->settings.mass;
  }
  for (sf_object *object = world->first[SF_KINEMATIC]; object != NULL; object = object->next) {
    if (object->group == SF_GROUP_MOVING && object->state.enabled && sf_object_has_moved(object)) {
      find_driven_controllers(sf_as_collider(object));
    }
  }
  for (sf_object *object = world->first[SF_DYNAMIC]; object != NULL; object = object->next) {
    sf_collider *body = sf_as_collider(object);
    if (sf_is_awake(body) || body->substep.knock_travel > 0) {
      find_controllers_near(body, step->dt);
    }
  }
  for (sf_controller *c = sf_first_controller(world); c != NULL; c = sf_next_controller(c)) {
    if (c->proxy.reach > 0) {
      add_proxy(c, step, strikes, scratch, contact_scratch);
    }
  }
}

/* How much slower than its proxy the controller is, along a direction. The proxy takes the straight way, and
 * may hit what the controller went round. That must not speed the controller up. */
static double lag_behind(const sf_controller *c, vec3 proxy_velocity, vec3 direction) {
  vec3 velocity = vec_add(sf_world_velocity(c), c->proxy.velocity_change);
  return sf_max(vec_dot(vec_sub(proxy_velocity, velocity), direction), 0);
}

/* Walls stop the proxy too, but only what dynamic colliders did to it is passed on to the controller. */
void sf_read_proxy(sf_controller *c, double dt) {
  sf_proxy *proxy = &c->proxy;
  c->state.shove = VEC_ZERO;
  if (proxy->rigid == NULL) {
    return;
  }
  vec3 velocity = sf_rigid_get_motion(proxy->rigid).velocity, change = vec_sub(velocity, proxy->velocity);
  vec3 impulse = sf_rigid_received_impulse(proxy->rigid), direction = vec_unit(impulse);
  if (!vec_is_zero(impulse) && vec_length(velocity) < SF_MAX_SOLVED_SPEED) {
    c->state.is_leaned_on = true;
    double speed_change = sf_min(sf_min(vec_length(change), vec_length(impulse) / proxy->mass),
                                 lag_behind(c, velocity, vec_unit(change)));
    proxy->velocity_change = vec_add_scaled(proxy->velocity_change, vec_unit(change), speed_change);
    proxy->displacement =
        vec_add_scaled(proxy->displacement, vec_sub(velocity, proxy->velocity_without_shove), dt);
    c->state.shove = vec_scale(direction, sf_max(vec_dot(velocity, direction), 0));
  }
}
