/* A step is up, forward and down. This is the way up; the walk goes on forward and then snaps down. */
#include "controller/move/slide.h"

/* A lift below this share of the body's radius does not get it over anything steep. */
#define LEAST_LIFT_FRACTION 1e-2

/* How far the body must rise to be clear of a surface's plane. */
static double lift_to_clear(const sf_slide *slide, sf_surface surface) {
  const sf_probe *probe = slide->probe;
  vec3 centre = sf_probe_centre(probe, slide->stance.foot);
  double reach = sf_body_reach(probe->body, surface.normal) / vec_dot(surface.normal, probe->up);
  return reach - sf_height_over(probe, surface, centre);
}

/* Only as far as is needed: the whole step height would jam under a lintel. */
static bool lift(sf_slide *slide, double height) {
  vec3 rise = vec_scale(slide->probe->up, height);
  sf_hit ceiling;
  if (sf_probe_sweep(slide->probe, SF_PHASE_STEP, slide->stance.foot, rise, &ceiling)) {
    return sf_probe_refuse(slide->probe, SF_REFUSED_NO_HEADROOM);
  }
  slide->stance.foot = vec_add(slide->stance.foot, rise);
  slide->step_offset += height;
  return true;
}

/* Lifts the body to where it can follow the tread, by at most `most`. */
static bool lift_onto(sf_slide *slide, sf_surface tread, double most, sf_surface *step_base) {
  double height = lift_to_clear(slide, tread);
  /* The plane of a tread that falls away runs on high over the body, where there is nothing to clear. */
  if (height > most) {
    return lift(slide, most);
  }
  if (!lift(slide, height)) {
    return false;
  }
  slide->floor = tread.normal;
  *step_base = tread;
  return true;
}

/* The round bottom meets a low edge at a gentle angle, and would roll over it whatever the step height. */
static bool step_on_gentle(sf_slide *slide, const sf_hit *hit, sf_surface *step_base) {
  const sf_probe *probe = slide->probe;
  sf_surface contact = sf_hit_surface(hit);
  sf_hit face;
  if (sf_rise_from(probe, *step_base, contact.point) > sf_step_limit(probe) &&
      !sf_find_face_beside(probe, contact, -1, &face)) {
    return sf_probe_refuse(probe, SF_REFUSED_TOO_HIGH);
  }
  if (sf_find_face_beside(probe, contact, 1, &face) &&
      vec_dot(vec_sub(face.at.normal, contact.normal), probe->up) > SF_HORIZONTAL_SINE) {
    double height = lift_to_clear(slide, sf_hit_surface(&face));
    if (height > probe->tolerance && height <= probe->size) {
      return lift_onto(slide, sf_hit_surface(&face), height, step_base);
    }
  }
  slide->floor = contact.normal;
  *step_base = contact;
  return true;
}

static bool step_on_steep(sf_slide *slide, const sf_hit *hit, sf_surface *step_base) {
  const sf_probe *probe = slide->probe;
  sf_surface contact = sf_hit_surface(hit);
  double to_go = sf_step_limit(probe) - sf_rise_from(probe, *step_base, contact.point);
  if (to_go < 0) {
    return sf_probe_refuse(probe, SF_REFUSED_TOO_HIGH);
  }
  sf_hit tread;
  sf_top top = sf_find_top(probe, slide->stance.foot, contact, to_go, &tread);
  if (top == SF_TOP_NONE) {
    return sf_probe_refuse(probe, vec_dot(contact.normal, probe->up) > SF_HORIZONTAL_SINE
                                      ? SF_REFUSED_NO_TREAD
                                      : SF_REFUSED_TOO_HIGH);
  }
  double to_contact = vec_dot(vec_sub(contact.point, slide->stance.foot), probe->up),
         most = to_contact + to_go;
  if (most <= probe->tolerance) {
    return sf_probe_refuse(probe, SF_REFUSED_TOO_HIGH);
  }
  if (top == SF_TOP_TREAD && lift_to_clear(slide, sf_hit_surface(&tread)) > probe->tolerance) {
    return lift_onto(slide, sf_hit_surface(&tread), most, step_base);
  }
  /* With no tread to aim for, a capsule rises to the contact and sees what it meets next. A box touches with
   * its bottom edge, which tells nothing. */
  bool is_guided = probe->body->kind == BC_SEGMENT && to_contact > LEAST_LIFT_FRACTION * probe->size;
  slide->floor = step_base->normal;
  return lift(slide, is_guided ? to_contact : most);
}

bool sf_step_up(sf_slide *slide, const sf_hit *hit, sf_surface *step_base) {
  const sf_probe *probe = slide->probe;
  if (vec_dot(hit->at.normal, probe->up) < -SF_HORIZONTAL_SINE && !hit->at.on_face) {
    return sf_probe_refuse(probe, SF_REFUSED_NO_HEADROOM);
  }
  if (sf_probe_ride(probe, sf_hit_object(hit)) == SF_RIDE_SLIDE) {
    return sf_probe_refuse(probe, SF_REFUSED_NOT_GROUND);
  }
  return sf_probe_is_gentle(probe, hit->at.normal) ? step_on_gentle(slide, hit, step_base)
                                                   : step_on_steep(slide, hit, step_base);
}
