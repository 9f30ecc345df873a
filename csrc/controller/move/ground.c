#include "controller/move/ground.h"

#include "controller/move/contact_point.h"
#include "controller/move/edges.h"
#include "controller/move/flat_foot.h"
#include "controller/move/planes.h"

/* A snap may raise a flat foot by this fraction of the body's radius, to follow a ledge that tilts. */
#define FLAT_FOOT_RISE_FRACTION 0.05
/* A snap first looks this fraction of the move's length below the foot. */
#define FIRST_SNAP_FRACTION 0.5
/* Ground that is less than this fraction of the snap distance down is still the ground that the body left. */
#define HALF_WAY_MIN_FRACTION (SF_DETAIL_FRACTION / 100)
/* Steep faces hold a body up if their crease is no steeper than this (the sine). */
#define WEDGE_SINE 0.05

static void stand_on(sf_ground *ground, const sf_hit *touch, vec3 normal) {
  ground->object = sf_ref_to(sf_hit_object(touch));
  ground->triangle = sf_reported_triangle(touch->piece);
  ground->contact = sf_hit_surface(touch);
  ground->normal = normal;
  ground->step_base = (sf_surface){touch->at.point, normal};
}

/* The body touches an edge, and the ground is the face beside that edge. */
static void stand_on_face(sf_ground *ground, const sf_hit *touch, const sf_hit *face) {
  stand_on(ground, touch, face->at.normal);
  ground->object = sf_ref_to(sf_hit_object(face));
  ground->triangle = sf_reported_triangle(face->piece);
}

static bool is_round(const sf_hit *touch) {
  const sf_part *part = touch->piece.part;
  return part->kind == SF_PART_CONVEX && part->convex.kind == BC_SEGMENT;
}

static bool is_level(const sf_body_query *query, const sf_hit *touch) {
  return vec_dot(touch->at.normal, query->up) >= 1 - SF_HORIZONTAL_SINE * SF_HORIZONTAL_SINE;
}

static bool may_be_edge(const sf_body_query *query, const sf_hit *touch) {
  return !touch->at.on_face && !is_round(touch) && !is_level(query, touch);
}

static void stand_on_gentle(const sf_body_query *query, const sf_hit *touch, sf_stance *stance) {
  if (!may_be_edge(query, touch)) {
    stand_on(&stance->ground, touch, touch->at.normal);
    /* A box may touch level ground at any of its corners. */
    if (query->body->kind == BC_BOX && is_level(query, touch)) {
      stance->ground.step_base.point = stance->foot;
    }
    return;
  }
  sf_hit edge = sf_stable_contact(query, stance->foot, touch), face;
  if (sf_find_face_beside(query, sf_hit_surface(&edge), SF_UPHILL, &face) &&
      vec_dot(face.at.normal, query->up) >= vec_dot(edge.at.normal, query->up)) {
    stand_on_face(&stance->ground, &edge, &face);
  } else {
    stand_on(&stance->ground, &edge, edge.at.normal);
  }
}

/* A body must not cling to the edge of a drop. Walking off, it would be flung down around the edge. Coming
 * from the air, it would gain the height of its round bottom on every jump. A body that is walking up a step
 * needs no such check. */
static bool is_over_drop(const sf_body_query *query, const sf_approach *approach, vec3 foot,
                         sf_surface contact, double depth) {
  vec3 horizontal = vec_flatten(approach->motion, query->up);
  bool is_moving_off = vec_dot(horizontal, contact.normal) > SF_PARALLEL_SINE * vec_largest(approach->motion);
  if (is_moving_off) {
    return !sf_has_ground_below(query, foot, contact, depth);
  }
  return approach->step_base == NULL && !sf_has_ground_below(query, foot, contact, sf_step_limit(query));
}

/* A steep contact is ground while a walking body is part way over something low. */
static bool stand_on_low_obstacle(const sf_body_query *query, const sf_approach *approach,
                                  const sf_hit *touch, sf_stance *stance) {
  sf_surface contact = sf_hit_surface(touch);
  double rise = sf_step_rise(query, *approach->step_base, contact.point);
  double rise_left = sf_step_limit(query) - rise, drop_left = sf_snap_limit(query) + sf_min(rise, 0);
  sf_hit tread;
  if (rise_left < 0 || drop_left < 0 ||
      sf_find_top(query, stance->foot, touch, rise_left, &tread) == SF_TOP_NONE ||
      is_over_drop(query, approach, stance->foot, contact, drop_left)) {
    return false;
  }
  stand_on(&stance->ground, touch, query->up);
  stance->ground.step_base = *approach->step_base;
  return true;
}

/* A steep contact is also ground on the edge of a tread. */
static bool stand_on_steep(const sf_body_query *query, const sf_approach *approach, const sf_hit *touch,
                           sf_stance *stance) {
  sf_surface contact = sf_hit_surface(touch);
  double clearance = sf_tread_clearance(query);
  sf_hit tread;
  if (touch->at.on_face || sf_find_top(query, stance->foot, touch, clearance, &tread) != SF_TOP_TREAD) {
    return approach->step_base != NULL && stand_on_low_obstacle(query, approach, touch, stance);
  }
  if (is_over_drop(query, approach, stance->foot, contact, sf_snap_limit(query))) {
    return false;
  }
  stand_on_face(&stance->ground, touch, &tread);
  return true;
}

static bool can_support(const sf_body_query *query, const sf_hit *touch) {
  return vec_dot(touch->at.normal, query->up) > SF_HORIZONTAL_SINE &&
         sf_ride_for(query->c, sf_hit_object(touch)) != SF_RIDE_SLIDE;
}

/* Level ground that may not be stood on holds the body up by itself. A steep face beside it makes no wedge.
 */
static bool rests_on_slippery(const sf_body_query *query, sf_touches touches) {
  for (int i = 0; i < touches.count; i++) {
    if (vec_dot(touches.items[i].at.normal, query->up) >= 1 - WEDGE_SINE * WEDGE_SINE / 2) {
      return true;
    }
  }
  return false;
}

/* The one exception to the slope limit. A body that steep faces hold up could otherwise never jump out. */
static bool is_wedged(const sf_body_query *query, sf_touches touches) {
  sf_planes planes;
  planes.count = 0;
  vec3 fall = vec_negate(query->up);
  /* Only a plane that the fall still enters is added, so any number of touches fits. Each new plane changes
   * the fall, and the loop starts again. */
  for (int i = 0; i < touches.count; i++) {
    vec3 normal = touches.items[i].at.normal;
    if (vec_dot(normal, fall) < -SF_HORIZONTAL_SINE && sf_planes_add(&planes, normal, 0)) {
      fall = sf_planes_clip(&planes, vec_negate(query->up));
      i = -1;
    }
  }
  return planes.count > 1 && vec_length(fall) <= WEDGE_SINE && !rests_on_slippery(query, touches);
}

/* The best ground is a gentle contact, then a steep one that counts as a step, then a wedge. */
static bool stand_on_best(const sf_body_query *query, const sf_approach *approach, sf_touches touches,
                          sf_stance *stance) {
  const sf_hit *flattest = NULL;
  for (int i = 0; i < touches.count; i++) {
    const sf_hit *touch = &touches.items[i];
    stance->is_in_overlap |= sf_is_overlap(query, touch) && sf_hit_object(touch)->type != SF_CONTROLLER;
    if ((flattest == NULL || vec_dot(vec_sub(touch->at.normal, flattest->at.normal), query->up) > 0) &&
        can_support(query, touch)) {
      flattest = touch;
    }
  }
  if (flattest == NULL) {
    return false;
  }
  if (sf_is_gentle(query, flattest->at.normal)) {
    stand_on_gentle(query, flattest, stance);
    return true;
  }
  for (int i = 0; i < touches.count; i++) {
    if (can_support(query, &touches.items[i])) {
      sf_hit steep = sf_stable_contact(query, stance->foot, &touches.items[i]);
      if (stand_on_steep(query, approach, &steep, stance)) {
        return true;
      }
    }
  }
  stand_on(&stance->ground, flattest, query->up);
  return is_wedged(query, touches);
}

bool sf_choose_ground(const sf_body_query *query, const sf_approach *approach, sf_touches touches,
                      sf_stance *stance) {
  stance->is_in_overlap = false;
  if (!stand_on_best(query, approach, touches, stance) ||
      (approach->step_base == NULL && sf_rises_from(approach->motion, stance->ground.normal, query->up))) {
    stance->ground.object = sf_ref_to(NULL);
  }
  return sf_stands(stance);
}

bool sf_find_ground(const sf_body_query *query, const sf_approach *approach, sf_stance *stance,
                    sf_hit_list *scratch) {
  return sf_choose_ground(query, approach, sf_find_touches(query, stance->foot, query->tolerance, scratch),
                          stance);
}

/* ---- Snapping ---- */

/* A fast body skips treads on its way down stairs. Ground half way shows that these are stairs and not a
 * drop. */
static bool has_ground_half_way(const sf_body_query *query, sf_surface from, sf_surface to) {
  double limit = sf_snap_limit(query);
  vec3 half_way = vec_add_scaled(from.point, vec_flatten(vec_sub(to.point, from.point), query->up), 0.5);
  sf_hit hit;
  return sf_raycast(&query->filter, half_way, vec_scale(query->up, -limit), &hit) &&
         hit.fraction > HALF_WAY_MIN_FRACTION && sf_is_walkable(query, &hit) &&
         sf_height_over(query, to, hit.at.point) <= limit;
}

/* This measures from contact to contact, since the foot of a body that has rolled over an edge is already
 * lower. */
static bool is_within_snap(const sf_body_query *query, sf_surface from, sf_surface to) {
  double drop = sf_min(sf_height_over(query, to, from.point), -sf_height_over(query, from, to.point));
  return drop <= sf_snap_limit(query) || has_ground_half_way(query, from, to);
}

/* Goes on down from where the snap has got to, as far as `depth` below the foot. */
static bool sweep_down(const sf_body_query *query, vec3 foot, double depth, sf_snap *snap) {
  double rest = depth - snap->drop;
  sf_hit hit;
  bool has_hit = rest > 0 && sf_sweep_body(query, SF_SWEEP_SNAP, vec_add_scaled(foot, query->up, -snap->drop),
                                           vec_scale(query->up, -rest), &hit);
  snap->drop += has_hit ? rest * hit.fraction : rest;
  snap->normal = has_hit ? hit.at.normal : VEC_ZERO;
  return has_hit;
}

/* Whether a ledge holds a flat foot before the snap has gone all its way down. A body that has followed a
 * slope down past its end comes back up. */
static bool stops_on_ledge(const sf_body_query *query, const sf_approach *approach, sf_stance *lowered,
                           sf_snap *snap, sf_hit_list *scratch) {
  vec3 foot = lowered->foot, floor = approach->step_base->normal;
  double descent = sf_max(vec_dot(approach->motion, floor), 0) / vec_dot(floor, query->up);
  if (!sf_stand_flat(query, -snap->drop, descent + FLAT_FOOT_RISE_FRACTION * query->size, lowered, scratch)) {
    return false;
  }
  snap->drop = vec_dot(vec_sub(foot, lowered->foot), query->up);
  return true;
}

sf_snap sf_snap_down(const sf_body_query *query, const sf_approach *approach, double raised,
                     sf_stance *stance, sf_hit_list *scratch) {
  sf_snap snap = {.has_landed = false};
  stance->ground.object = sf_ref_to(NULL);
  /* The limit's slack would let a slow body that must not snap creep down a slope. */
  bool has_slack =
      sf_snaps(&query->c->settings) || raised > query->tolerance || vec_is_zero(approach->motion);
  double depth = has_slack ? raised + sf_snap_limit(query) : 0;
  /* The ground is seldom far, and a short sweep has far fewer pieces to look at. */
  double first_depth = sf_min(raised + FIRST_SNAP_FRACTION * vec_length(approach->motion), depth);
  bool has_hit =
      sweep_down(query, stance->foot, first_depth, &snap) || sweep_down(query, stance->foot, depth, &snap);
  sf_stance lowered = *stance;
  if (!sf_has_flat_foot(query) || !stops_on_ledge(query, approach, &lowered, &snap, scratch)) {
    if (!has_hit) {
      return snap;
    }
    lowered.foot = vec_add_scaled(stance->foot, query->up, -snap.drop);
    snap.is_blocked = !sf_find_ground(query, approach, &lowered, scratch);
  }
  snap.has_landed = !snap.is_blocked && is_within_snap(query, *approach->step_base, lowered.ground.step_base);
  if (snap.has_landed) {
    *stance = lowered;
  }
  return snap;
}
