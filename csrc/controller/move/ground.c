#include "controller/move/ground.h"

#include "controller/move/planes.h"

/* A motion at a smaller angle than this (the sine) runs along a plane. */
#define ALONG_SINE 1e-9
/* How far above an edge its tread must be open, as a share of the body's radius. */
#define TREAD_CLEARANCE_FRACTION 0.05
/* The ground is first looked for this share of the move below. */
#define NEAR_SNAP_FRACTION 0.5
/* Steep faces hold a body up if their crease is no steeper than this (the sine). */
#define WEDGE_SINE 0.05

bool sf_rises_from(const sf_probe *probe, vec3 motion, vec3 normal) {
  double noise = ALONG_SINE * vec_largest(motion);
  return vec_dot(motion, probe->up) > noise && vec_dot(motion, normal) > noise;
}

static void stand_on(sf_ground *ground, const sf_hit *touch, vec3 normal) {
  ground->object = sf_ref_to(sf_hit_object(touch));
  ground->triangle = touch->piece.triangle;
  ground->contact = sf_hit_surface(touch);
  ground->normal = normal;
  ground->step_base = (sf_surface){touch->at.point, normal};
}

static void stand_on_face(sf_ground *ground, const sf_hit *touch, const sf_hit *face) {
  stand_on(ground, touch, face->at.normal);
  ground->object = sf_ref_to(sf_hit_object(face));
  ground->triangle = face->piece.triangle;
}

static bool is_round(const sf_hit *touch) {
  const sf_part *part = touch->piece.part;
  return part->kind == SF_PART_CONVEX && part->convex.kind == BC_SEGMENT;
}

static void stand_on_gentle(const sf_probe *probe, const sf_hit *touch, sf_ground *ground) {
  double upward = vec_dot(touch->at.normal, probe->up);
  sf_hit face;
  if (!touch->at.on_face && !is_round(touch) && upward < 1 - SF_HORIZONTAL_SINE * SF_HORIZONTAL_SINE &&
      sf_find_face_beside(probe, sf_hit_surface(touch), 1, &face) &&
      vec_dot(face.at.normal, probe->up) >= upward) {
    stand_on_face(ground, touch, &face);
  } else {
    stand_on(ground, touch, touch->at.normal);
  }
}

/* A body must not cling to the edge of a drop: rolling off, that would fling it down, and from the air it
 * would add the round bottom to every jump. Only on the way up a step is there no need to look. */
static bool is_over_drop(const sf_probe *probe, const sf_arrival *arrival, vec3 foot, sf_surface contact,
                         double depth) {
  vec3 level = vec_flatten(arrival->motion, probe->up);
  if (vec_dot(level, contact.normal) > ALONG_SINE * vec_largest(arrival->motion)) {
    return !sf_has_ground_below(probe, foot, contact, depth);
  }
  return arrival->step_base == NULL && !sf_has_ground_below(probe, foot, contact, sf_step_limit(probe));
}

/* A steep contact is ground on the edge of a tread, and part way over something low. */
static bool perch(const sf_probe *probe, const sf_arrival *arrival, const sf_hit *touch, sf_stance *stance) {
  sf_surface contact = sf_hit_surface(touch);
  sf_hit tread;
  if (!touch->at.on_face && sf_find_top(probe, stance->foot, contact, TREAD_CLEARANCE_FRACTION * probe->size,
                                        &tread) == SF_TOP_TREAD) {
    if (is_over_drop(probe, arrival, stance->foot, contact, sf_snap_limit(probe))) {
      return false;
    }
    stand_on_face(&stance->ground, touch, &tread);
    return true;
  }
  if (arrival->step_base == NULL) {
    return false;
  }
  double rise = sf_rise_from(probe, *arrival->step_base, contact.point);
  double to_go = sf_step_limit(probe) - rise, to_fall = sf_snap_limit(probe) + sf_min(rise, 0);
  if (to_go < 0 || to_fall < 0 || sf_find_top(probe, stance->foot, contact, to_go, &tread) == SF_TOP_NONE ||
      is_over_drop(probe, arrival, stance->foot, contact, to_fall)) {
    return false;
  }
  stand_on(&stance->ground, touch, probe->up);
  stance->ground.step_base = *arrival->step_base;
  return true;
}

static bool can_bear(const sf_probe *probe, const sf_hit *touch) {
  return vec_dot(touch->at.normal, probe->up) > SF_HORIZONTAL_SINE &&
         sf_probe_ride(probe, sf_hit_object(touch)) != SF_RIDE_SLIDE;
}

/* The one exception to the slope limit. A body that steep faces hold up could otherwise never jump out. */
static bool is_wedged(const sf_probe *probe, const sf_hit *touches, int count) {
  sf_planes planes;
  planes.count = 0;
  vec3 fall = vec_negate(probe->up);
  /* Only a plane that the fall still enters is added, so any number of touches fits. */
  for (int i = 0; i < count; i++) {
    if (vec_dot(touches[i].at.normal, fall) < -SF_HORIZONTAL_SINE &&
        sf_planes_add(&planes, touches[i].at.normal, 0)) {
      fall = sf_planes_clip(&planes, vec_negate(probe->up));
      i = -1;
    }
  }
  return planes.count > 1 && vec_length(fall) <= WEDGE_SINE;
}

static bool choose_ground(const sf_probe *probe, const sf_arrival *arrival, sf_stance *stance) {
  const sf_hit *touches = probe->c->scene->touches.items, *flattest = NULL;
  int count = probe->c->scene->touches.count;
  for (int i = 0; i < count; i++) {
    stance->is_in_overlap |=
        sf_probe_is_overlap(probe, &touches[i]) && sf_hit_object(&touches[i])->type != SF_CONTROLLER;
    if ((flattest == NULL || vec_dot(vec_sub(touches[i].at.normal, flattest->at.normal), probe->up) > 0) &&
        can_bear(probe, &touches[i])) {
      flattest = &touches[i];
    }
  }
  if (flattest == NULL) {
    return false;
  }
  if (sf_probe_is_gentle(probe, flattest->at.normal)) {
    stand_on_gentle(probe, flattest, &stance->ground);
    return true;
  }
  for (int i = 0; i < count; i++) {
    if (can_bear(probe, &touches[i]) && perch(probe, arrival, &touches[i], stance)) {
      return true;
    }
  }
  stand_on(&stance->ground, flattest, probe->up);
  return is_wedged(probe, touches, count);
}

bool sf_find_ground(const sf_probe *probe, const sf_arrival *arrival, sf_stance *stance) {
  sf_probe_touches(probe, stance->foot, probe->tolerance);
  stance->is_in_overlap = false;
  if (!choose_ground(probe, arrival, stance) ||
      (arrival->step_base == NULL && sf_rises_from(probe, arrival->motion, stance->ground.normal))) {
    stance->ground.object = sf_ref_to(NULL);
  }
  return sf_stands(stance);
}

/* Measured from contact to contact: the foot of a body that has rolled over an edge is already lower.
 * A fast body skips treads, so ground half way also makes it a way down and not a drop. */
static bool is_within_snap(const sf_probe *probe, sf_surface from, sf_surface to) {
  double limit = sf_snap_limit(probe);
  if (sf_min(sf_height_over(probe, to, from.point), -sf_height_over(probe, from, to.point)) <= limit) {
    return true;
  }
  vec3 half_way = vec_add_scaled(from.point, vec_flatten(vec_sub(to.point, from.point), probe->up), 0.5);
  sf_hit hit;
  return sf_raycast(&probe->query, half_way, vec_scale(probe->up, -limit), &hit) &&
         hit.fraction > SF_HORIZONTAL_SINE && sf_probe_is_walkable(probe, &hit) &&
         sf_height_over(probe, to, hit.at.point) <= limit;
}

/* Carries on down to `depth` below the foot. */
static bool lower(const sf_probe *probe, vec3 foot, double depth, sf_landing *landing) {
  double rest = depth - landing->drop;
  sf_hit hit;
  bool has_hit =
      rest > 0 && sf_probe_sweep(probe, SF_PHASE_SNAP, vec_add_scaled(foot, probe->up, -landing->drop),
                                 vec_scale(probe->up, -rest), &hit);
  landing->drop += has_hit ? rest * hit.fraction : rest;
  landing->obstacle = has_hit ? hit.at.normal : VEC_ZERO;
  return has_hit;
}

bool sf_snap_down(const sf_probe *probe, const sf_arrival *arrival, double raised, sf_stance *stance,
                  sf_landing *landing) {
  *landing = (sf_landing){.drop = 0};
  stance->ground.object = sf_ref_to(NULL);
  /* The ground is seldom far, and a short sweep has far fewer pieces to look at. */
  double depth = raised + sf_snap_limit(probe);
  double near = sf_min(raised + NEAR_SNAP_FRACTION * vec_length(arrival->motion), depth);
  if (!lower(probe, stance->foot, near, landing) && !lower(probe, stance->foot, depth, landing)) {
    return false;
  }
  sf_stance lowered;
  lowered.foot = vec_add_scaled(stance->foot, probe->up, -landing->drop);
  landing->has_obstacle = !sf_find_ground(probe, arrival, &lowered);
  if (landing->has_obstacle || !is_within_snap(probe, *arrival->step_base, lowered.ground.step_base)) {
    return false;
  }
  *stance = lowered;
  return true;
}
