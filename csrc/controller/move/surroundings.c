#include "controller/move/surroundings.h"

#include "controller/events.h"
#include "controller/move/planes.h"

/* A face that leans less than this from the vertical (the sine) is a wall, not a steep slope. */
#define WALL_SINE 0.1
/* Normals that are closer than this (the cosine) belong to the same wall. */
#define SAME_WALL_COSINE 0.999

/* Returns the side on which this normal blocks the body. */
static unsigned add_to_surroundings(sf_controller *c, vec3 normal) {
  sf_surroundings *around = &c->state.surroundings;
  double upward = vec_dot(normal, c->settings.up);
  if (upward >= c->slope_cosine) {
    return SF_BLOCKED_DOWN;
  }
  if (upward <= -sf_max(c->slope_cosine, WALL_SINE)) {
    around->ceiling = normal;
    return SF_BLOCKED_UP;
  }
  vec3 *slot = upward >= WALL_SINE ? &around->steep : &around->wall;
  if (!vec_is_zero(*slot) && vec_dot(*slot, normal) < SAME_WALL_COSINE) {
    around->other = *slot;
  }
  *slot = normal;
  return SF_BLOCKED_SIDES;
}

static void report_to_other_controller(const sf_controller *c, sf_controller *other, sf_contact contact) {
  contact.object = sf_ref_to(&c->object);
  contact.surface.normal = vec_negate(contact.surface.normal);
  contact.motion = vec_negate(contact.motion);
  contact.is_own = false;
  sf_report_contact(other, &contact);
  /* A character that has yet to move in this tick queues its events after that move. */
  if (!other->is_character || other->state.has_moved) {
    sf_queue_report_events(other);
  }
}

unsigned sf_report_move_contacts(sf_controller *c, const sf_move *move, sf_touches brushed) {
  unsigned blocked = sf_is_grounded(c) && vec_dot(move->requested, c->settings.up) < 0 ? SF_BLOCKED_DOWN : 0;
  for (int i = 0; i < move->obstacle_count; i++) {
    const sf_obstacle *obstacle = &move->obstacles[i];
    sf_contact contact = sf_contact_from(&obstacle->hit, move->requested, true);
    blocked |= obstacle->is_floor ? SF_BLOCKED_DOWN : add_to_surroundings(c, contact.surface.normal);
    sf_report_contact(c, &contact);
    if (sf_hit_object(&obstacle->hit)->type == SF_CONTROLLER) {
      report_to_other_controller(c, sf_as_controller(sf_hit_object(&obstacle->hit)), contact);
    }
  }
  sf_report_ground(c, move->requested);
  /* A policy may hold a body still on a steep face. No sweep hits that face, but the policy must still see
   * it. */
  for (int i = 0; i < brushed.count; i++) {
    sf_contact contact = sf_contact_from(&brushed.items[i], VEC_ZERO, false);
    if (add_to_surroundings(c, contact.surface.normal) != SF_BLOCKED_DOWN) {
      sf_report_contact(c, &contact);
    }
  }
  return blocked;
}

vec3 sf_controller_clip_horizontal(const sf_controller *c, vec3 direction) {
  const sf_surroundings *around = &c->state.surroundings;
  const vec3 faces[] = {around->steep, around->wall, around->other};
  sf_planes walls;
  walls.count = 0;
  for (int i = 0; i < 3; i++) {
    sf_planes_add(&walls, vec_unit(vec_flatten(faces[i], c->settings.up)), 0);
  }
  return sf_planes_clip(&walls, vec_flatten(direction, c->settings.up));
}
