#include "controller/move/footing.h"

#include "controller/move/edges.h"

/* A body that has stepped off a small drop may be flying over a slope. It looks this many heights further
 * down. */
#define FLIGHT_HEIGHTS 4
/* This many cracks' widths reach from the axis to the corner of a box. */
enum { MAX_LOOKS_TO_AXIS = 3 };
/* A prop is falling if it sinks faster than a fall of this many seconds would make it: 0.3 m/s on Earth. */
#define FALLING_SECONDS 0.03

static double height_above(const sf_body_query *query, vec3 level, vec3 point) {
  return vec_dot(vec_sub(point, level), query->up);
}

bool sf_is_falling_prop(const sf_body_query *query, const sf_object *object) {
  if (object == NULL || object->type != SF_DYNAMIC || sf_stands_on(query->c, object)) {
    return false;
  }
  double sinking = vec_dot(vec_sub(query->c->state.ground_velocity, object->velocity), query->up);
  double pull = -vec_dot(object->world->gravity, query->up);
  return pull > 0 && sinking > FALLING_SECONDS * pull;
}

static bool look_down(const sf_body_query *query, vec3 place, double drop, vec3 level, sf_hit *hit) {
  double lift = query->c->settings.height / 2;
  vec3 from = vec_add_scaled(place, query->up, lift - height_above(query, level, place));
  return sf_raycast(&query->filter, from, vec_scale(query->up, -lift - drop), hit) &&
         !sf_is_falling_prop(query, sf_hit_object(hit));
}

/* A steep face is no drop if it ends on ground before it is too deep, as the side of a stone does. */
static bool leads_to_ground(const sf_body_query *query, const sf_hit *face, double drop, vec3 level) {
  vec3 downhill = vec_flatten(face->at.normal, query->up);
  double sine = vec_length(downhill), depth_left = drop + height_above(query, level, face->at.point);
  if (sine <= SF_HORIZONTAL_SINE) {
    return false;
  }
  double run = depth_left * vec_dot(face->at.normal, query->up) / sine + SF_DETAIL_FRACTION * query->size;
  sf_hit hit;
  return look_down(query, vec_add_scaled(face->at.point, downhill, run / sine), drop, level, &hit) &&
         sf_is_walkable(query, &hit);
}

/* A steep face that stands higher is no drop if the body would slide back from it, and not onward. */
static bool is_obstacle(const sf_body_query *query, const sf_hit *face, vec3 level) {
  return height_above(query, level, face->at.point) > 0 &&
         vec_dot(vec_sub(level, face->at.point), vec_flatten(face->at.normal, query->up)) >= 0;
}

bool sf_find_footing(const sf_body_query *query, vec3 place, double drop, vec3 *level) {
  sf_hit hit;
  if (!look_down(query, place, drop + query->tolerance, *level, &hit)) {
    return false;
  }
  if (sf_is_walkable(query, &hit)) {
    *level = hit.at.point;
    return true;
  }
  return is_obstacle(query, &hit, *level) || leads_to_ground(query, &hit, drop, *level);
}

/* A ball of that radius goes down the axis. */
bool sf_has_footing_near(const sf_body_query *query, vec3 foot, double distance, double drop, vec3 level) {
  sf_convex ball = sf_convex_capsule(distance, 0, query->up);
  vec3 centre = sf_centre_at(query, foot);
  double slack = SF_DETAIL_FRACTION * query->size, depth = height_above(query, level, centre) + drop + slack;
  sf_hit hit, face;
  return sf_sweep(&query->filter, &ball, centre, vec_scale(query->up, -depth), &hit) &&
         height_above(query, level, hit.at.point) >= -drop - slack &&
         !sf_is_falling_prop(query, sf_hit_object(&hit)) &&
         (sf_is_walkable(query, &hit) || sf_find_face_beside(query, sf_hit_surface(&hit), SF_UPHILL, &face));
}

/* A box on stairs touches a tread that may be several steps above the one under its axis. So this follows the
 * ground from the contact to the axis. */
vec3 sf_present_level(const sf_body_query *query, double drop) {
  const sf_controller *c = query->c;
  vec3 foot = sf_foot(c), level = foot;
  if (!sf_is_grounded(c)) {
    sf_find_footing(query, foot, drop + FLIGHT_HEIGHTS * c->settings.height, &level);
    return level;
  }
  vec3 contact = c->state.ground.contact.point, to_axis = vec_flatten(vec_sub(foot, contact), query->up);
  int count =
      (int)sf_min(ceil(vec_length(to_axis) / (SF_MAX_CRACK_FRACTION * query->size)), MAX_LOOKS_TO_AXIS);
  level = contact;
  for (int i = 1; i <= count; i++) {
    sf_find_footing(query, vec_add_scaled(contact, to_axis, (double)i / count), drop, &level);
  }
  return level;
}
