#include "controller/riding.h"

#include "controller/queries.h"
#include "dynamics/bodies.h"
#include "dynamics/substep.h"

/* The coefficient of friction of a foot. It is so high that the foot holds whenever it bears any weight. */
#define GRIP 100.0
/* No part of litter is longer than this many of the body's radii. */
#define LITTER_RADII 4.0
/* Litter that is longer than this many radii, such as a pallet, can still be driven by the game. */
#define VEHICLE_RADII 1.5
/* The ground under a box body's foot may go down this many times faster than the body, which rests on its
 * uphill edge. */
#define BOX_SINKING_ALLOWANCE 2.0
/* A box body's weight is spread over about this fraction of its radius. */
#define SOLE_FRACTION 0.25
/* Two normals that are this close (the cosine) belong to one face. */
#define SAME_FACE_COSINE 0.999
/* The body has slipped if its load and its place on the ground part by this fraction of the load's path. */
#define SLIP_FRACTION 0.1
/* It also slips on a contact that is steeper than this (the cosine), where a small turn would lift it far. */
#define SLIP_COSINE 0.7

static bool is_light_and_within(const sf_controller *c, const sf_collider *collider, double radii) {
  bool is_small = true;
  for (int i = 0; i < collider->object.part_count; i++) {
    is_small &= sf_part_size(&collider->object.parts[i]) <= radii * c->settings.radius;
  }
  return is_small && sf_is_light(c, collider);
}

/* ---- Getting on ---- */

/* How much of `velocity` something that moves at `own` has already: from 0 to 1. */
static double fraction_shared(vec3 velocity, vec3 own) {
  double squared = vec_length_squared(velocity);
  return squared > 0 ? sf_clamp(vec_dot(own, velocity) / squared, 0, 1) : 0;
}

/* The body starts with as much of its new ground's velocity as it brings along, and the solver sees to the
 * rest. Its own walking does not count, or it could add its speed to itself by stepping on what it has
 * kicked. */
static vec3 boarding_velocity(const sf_controller *c, vec3 velocity) {
  vec3 up = c->settings.up, horizontal = vec_flatten(velocity, up), vertical = vec_sub(velocity, horizontal);
  vec3 last_ride = c->state.ground_velocity, own = sf_is_grounded(c) ? last_ride : c->state.velocity;
  double shared = sf_min(fraction_shared(horizontal, last_ride), fraction_shared(horizontal, own));
  return vec_add_scaled(vec_scale(horizontal, shared), vertical, fraction_shared(vertical, own));
}

vec3 sf_ride_velocity(const sf_controller *c, const sf_object *ground, vec3 point) {
  if (sf_stands_on(c, ground)) {
    return vec_sub(c->state.ground_velocity, ground->state.surface_velocity);
  }
  vec3 velocity = sf_object_velocity_at(ground, point);
  bool is_heavy = ((const sf_collider *)ground)->mass >= SF_LARGE_MASS_RATIO * c->settings.mass;
  return is_heavy ? velocity : boarding_velocity(c, velocity);
}

void sf_take_riders_along(const sf_collider *collider, vec3 velocity) {
  const sf_object *object = &collider->object;
  if (object->type != SF_DYNAMIC) {
    return;
  }
  for (sf_object *rider = object->first_rider; rider != NULL; rider = sf_as_controller(rider)->next_rider) {
    sf_controller *c = sf_as_controller(rider);
    if (!is_light_and_within(c, collider, VEHICLE_RADII)) {
      c->state.ground_velocity = vec_add(c->state.ground_velocity, vec_sub(velocity, object->velocity));
    }
  }
}

/* ---- The load ---- */

/* A body that is crushed or stuck is not carried, so the ground that it still names may be far away. */
static sf_collider *dynamic_ground(const sf_controller *c) {
  sf_object *ground = c->state.status == SF_FREE ? sf_ground_object(c) : NULL;
  return ground != NULL && ground->type == SF_DYNAMIC && sf_as_collider(ground)->rigid != NULL
             ? sf_as_collider(ground)
             : NULL;
}

/* How fast the body can be going down, apart from its own climb. Something else may hold the body up while
 * the ground goes down. If the load followed the ground, it would spin a log faster without end. */
static double sinking_speed(const sf_controller *c, const sf_substep *step) {
  vec3 up = c->settings.up, moved = vec_sub(sf_foot(c), c->object.previous_pose.position);
  double fall_speed = vec_length(c->object.world->gravity) * c->scene->tick_length * step->start_fraction;
  double sinking = sf_max(vec_dot(c->state.velocity, up), 0) - vec_dot(sf_velocity_over_tick(c, moved), up);
  return (c->settings.shape == SF_SHAPE_BOX ? BOX_SINKING_ALLOWANCE : 1) * sf_max(sinking, 0) + fall_speed;
}

static sf_surface nearest_surface(const sf_controller *c, sf_object *ground, const sf_convex *shape,
                                  vec3 centre) {
  sf_query query = {ground->world, SF_BIT(SF_GROUP_MOVING), c->object.state.mask, .only = ground};
  sf_hit nearest = {.at.point = c->state.ground.contact.point};
  sf_visit_touching(&query, shape, centre, 2 * sf_body_size(&c->part.convex), sf_keep_nearest, &nearest);
  return sf_hit_surface(&nearest);
}

/* A box touches a face with any of its corners, so its load is under the foot if that face reaches there. If
 * not, the load is a little way in from the touch. On the very rim of a plate it would flip the plate, which
 * a flat sole cannot do. */
static vec3 load_point_of_box(const sf_controller *c, sf_object *ground, vec3 foot, sf_surface touch) {
  vec3 up = c->settings.up;
  double radius = SOLE_FRACTION * sf_body_size(&c->part.convex);
  sf_convex ball = sf_convex_capsule(radius, 0, up);
  sf_surface below = nearest_surface(c, ground, &ball, vec_add_scaled(foot, up, radius));
  bool is_on_face = vec_dot(below.normal, touch.normal) > SAME_FACE_COSINE &&
                    vec_dot(vec_sub(touch.point, below.point), touch.normal) <= sf_allowed_depth(c, ground);
  if (is_on_face) {
    return below.point;
  }
  vec3 inward = vec_flatten(vec_sub(ground->state.pose.position, touch.point), up);
  return vec_add_scaled(touch.point, vec_unit(inward), sf_min(vec_length(inward), radius));
}

static vec3 find_load_point(const sf_controller *c, sf_object *ground) {
  vec3 foot = vec_add(sf_foot(c), c->ride.displacement);
  /* The body is lifted clear, since a point of an overlap need not lie on the ground. */
  vec3 centre = vec_add_scaled(vec_add(foot, c->to_centre), c->settings.up, 2 * sf_allowed_depth(c, ground));
  sf_surface touch = nearest_surface(c, ground, &c->part.convex, centre);
  return c->settings.shape == SF_SHAPE_BOX ? load_point_of_box(c, ground, foot, touch) : touch.point;
}

/* Sloping ground that carries the body into a wall is a wedge, and lifts it. The wall then pushes back, so
 * that the ground pays for that height. Returns the push as a multiple of the body's weight. */
static vec3 push_of_wall(const sf_controller *c) {
  vec3 up = c->settings.up, normal = c->state.ground.contact.normal, push = VEC_ZERO;
  double cosine = sf_max(vec_dot(normal, up), c->slope_cosine);
  for (int i = 0; i < c->contacts.count; i++) {
    const sf_contact *wall = &c->contacts.items[i];
    vec3 away = vec_unit(vec_flatten(wall->surface.normal, up));
    bool blocks_carry = !wall->is_own && wall->object.id != c->state.ground.object.id &&
                        vec_dot(wall->surface.normal, up) < c->slope_cosine &&
                        vec_dot(c->state.ground_velocity, away) < 0;
    if (blocks_carry && -vec_dot(normal, away) > cosine * vec_length(push)) {
      push = vec_scale(away, -vec_dot(normal, away) / cosine);
    }
  }
  return push;
}

void sf_add_load(sf_controller *c, const sf_substep *step) {
  sf_ride_notes *ride = &c->ride;
  sf_collider *ground = dynamic_ground(c);
  if (step->start_fraction == 0) {
    *ride = (sf_ride_notes){.load = NULL};
  }
  ride->load = NULL;
  if (ground == NULL) {
    return;
  }
  sf_object *object = &ground->object;
  sf_forget_answers(c->scene);
  bool grips = sf_ride_for(c, object) == SF_RIDE_CARRY;
  vec3 up = c->settings.up, point = find_load_point(c, object);
  vec3 velocity = grips ? sf_ride_velocity(c, object, point) : sf_object_velocity_at(object, point);
  velocity = vec_add_scaled(velocity, up, sf_max(-sinking_speed(c, step) - vec_dot(velocity, up), 0));
  double mass = sf_min(c->settings.mass, SF_MAX_MASS_RATIO * ground->mass);
  vec3 gravity = vec_scale(vec_sub(push_of_wall(c), up), vec_length(object->world->gravity));
  sf_rigid *load = sf_dynamics_add_load(
      ground, &(sf_load){&c->object, mass, point, up, velocity, gravity, grips ? GRIP : 0});
  ride->load = grips ? load : NULL;
}

void sf_read_load(sf_controller *c, const sf_substep *step) {
  sf_collider *ground = c->ride.load != NULL ? dynamic_ground(c) : NULL;
  if (ground != NULL) {
    vec3 velocity = sf_is_awake(ground) ? sf_rigid_get_motion(c->ride.load).velocity : VEC_ZERO;
    velocity = vec_length(velocity) < SF_MAX_SOLVED_SPEED ? velocity : VEC_ZERO;
    c->state.ground_velocity = vec_add(velocity, ground->object.state.surface_velocity);
    c->ride.displacement = vec_add_scaled(c->ride.displacement, velocity, step->dt);
  }
}

/* The load goes in straight lines, and would drift off a turning raft. So the body keeps its place on the
 * ground whenever that is much the same thing. */
void sf_finish_ride(sf_controller *c) {
  const sf_collider *ground = c->ride.load != NULL ? dynamic_ground(c) : NULL;
  if (ground != NULL) {
    double tick = c->scene->tick_length, fall = vec_length(c->object.world->gravity) * tick * tick;
    vec3 place = pose_to_world(&ground->object.state.pose, c->state.foot_on_ground);
    double slip = vec_length(vec_sub(vec_sub(place, c->state.foot_attached), c->ride.displacement));
    bool is_steep = vec_dot(c->state.ground.contact.normal, c->settings.up) < SLIP_COSINE;
    bool is_litter = is_light_and_within(c, ground, LITTER_RADII);
    c->ride.has_slipped =
        is_steep || is_litter || slip > SLIP_FRACTION * vec_length(c->ride.displacement) + fall;
  }
}
