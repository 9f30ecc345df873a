#include "controller/move/step.h"

#include "controller/move/contact_point.h"
#include "controller/move/edges.h"

/* A lift of less than this fraction of the body's radius does not get it over anything steep. */
#define MIN_LIFT_FRACTION (10 * SF_DETAIL_FRACTION)

/* How far the body must rise to be clear of a surface's plane. */
static double height_to_clear(const sf_move *move, sf_surface surface) {
  const sf_body_query *query = move->query;
  vec3 centre = sf_centre_at(query, move->stance.foot);
  double reach = sf_body_reach(query->body, surface.normal) / vec_dot(surface.normal, query->up);
  return reach - sf_height_over(query, surface, centre);
}

/* The body is lifted only as far as it needs. Lifted by the whole step height, it would jam in a low doorway.
 */
static bool lift(sf_move *move, double height) {
  vec3 rise = vec_scale(move->query->up, height);
  sf_hit ceiling;
  if (sf_sweep_body(move->query, SF_SWEEP_STEP, move->stance.foot, rise, &ceiling)) {
    return sf_refuse_step(move->query->c, SF_REFUSED_NO_HEADROOM);
  }
  move->stance.foot = vec_add(move->stance.foot, rise);
  move->step_offset += height;
  return true;
}

/* Lifts the body to where it can follow the tread, by at most `max_lift`. */
static bool lift_onto(sf_move *move, sf_surface tread, double max_lift, sf_surface *step_base) {
  double height = height_to_clear(move, tread);
  /* If a tread slopes down away from the body, its plane passes high over the body, where there is nothing to
   * clear. */
  if (height > max_lift) {
    return lift(move, max_lift);
  }
  if (!lift(move, height)) {
    return false;
  }
  move->floor = tread.normal;
  *step_base = tread;
  return true;
}

/* A round bottom meets a low edge at a gentle angle. Without a check, it would roll over that edge whatever
 * the step height. An edge with a walkable face below it is only a bend in the ground. */
static bool step_on_gentle(sf_move *move, const sf_hit *hit, sf_surface *step_base) {
  const sf_body_query *query = move->query;
  sf_surface contact = sf_hit_surface(hit);
  sf_hit face;
  if (sf_step_rise(query, *step_base, contact.point) > sf_step_limit(query) &&
      !sf_find_face_beside(query, contact, SF_DOWNHILL, &face)) {
    return sf_refuse_step(query->c, SF_REFUSED_TOO_HIGH);
  }
  if (sf_find_face_beside(query, contact, SF_UPHILL, &face) &&
      vec_dot(vec_sub(face.at.normal, contact.normal), query->up) > SF_HORIZONTAL_SINE) {
    double height = height_to_clear(move, sf_hit_surface(&face));
    if (height > query->tolerance && height <= query->size) {
      return lift_onto(move, sf_hit_surface(&face), height, step_base);
    }
  }
  move->floor = contact.normal;
  *step_base = contact;
  return true;
}

static bool step_on_steep(sf_move *move, const sf_hit *hit, sf_surface *step_base) {
  const sf_body_query *query = move->query;
  sf_surface contact = sf_hit_surface(hit);
  double rise_left = sf_step_limit(query) - sf_step_rise(query, *step_base, contact.point);
  if (rise_left < 0) {
    return sf_refuse_step(query->c, SF_REFUSED_TOO_HIGH);
  }
  sf_hit tread;
  sf_top top = sf_find_top(query, move->stance.foot, hit, rise_left, &tread);
  if (top == SF_TOP_NONE) {
    bool is_slope = vec_dot(contact.normal, query->up) > SF_HORIZONTAL_SINE;
    return sf_refuse_step(query->c, is_slope ? SF_REFUSED_NO_TREAD : SF_REFUSED_TOO_HIGH);
  }
  double contact_height = vec_dot(vec_sub(contact.point, move->stance.foot), query->up);
  double max_lift = contact_height + rise_left;
  if (max_lift <= query->tolerance) {
    return sf_refuse_step(query->c, SF_REFUSED_TOO_HIGH);
  }
  if (top == SF_TOP_TREAD && height_to_clear(move, sf_hit_surface(&tread)) > query->tolerance) {
    return lift_onto(move, sf_hit_surface(&tread), max_lift, step_base);
  }
  /* With no tread to aim for, a capsule rises to the contact and sees what it meets next. A box touches with
   * its bottom edge, which says nothing about the height, so it rises as far as it may. */
  bool rises_to_contact = query->body->kind == BC_SEGMENT && contact_height > MIN_LIFT_FRACTION * query->size;
  move->floor = step_base->normal;
  return lift(move, rises_to_contact ? contact_height : max_lift);
}

bool sf_step_up(sf_move *move, const sf_hit *hit, sf_surface *step_base) {
  const sf_body_query *query = move->query;
  if (vec_dot(hit->at.normal, query->up) < -SF_HORIZONTAL_SINE && !hit->at.on_face) {
    return sf_refuse_step(query->c, SF_REFUSED_NO_HEADROOM);
  }
  if (sf_ride_for(query->c, sf_hit_object(hit)) == SF_RIDE_SLIDE) {
    return sf_refuse_step(query->c, SF_REFUSED_NOT_GROUND);
  }
  sf_hit contact = sf_stable_contact(query, move->stance.foot, hit);
  return sf_is_gentle(query, hit->at.normal) ? step_on_gentle(move, &contact, step_base)
                                             : step_on_steep(move, &contact, step_base);
}
