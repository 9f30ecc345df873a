#include "controller/move/brush.h"

/* These two are fractions of the body's radius. A round thing that is thinner than this counts as an edge. */
#define MAX_EDGE_RADIUS_FRACTION 0.5
/* The shape of a contact is judged over this distance. It is also the least that a body goes aside. */
#define PROBE_FRACTION SF_DETAIL_FRACTION
/* A round body is this fraction of its radius from an edge when it has gone half a radius past it. */
#define BEVEL_GAP_FRACTION 0.118
/* Over the probe's distance, the normal of anything round that is less than 100 radii wide turns more than
 * this. */
#define MAX_FLAT_TURN (PROBE_FRACTION / 100)
/* An edge whose normal is nearer to the vertical than this (the sine) is not brushed, but hit squarely. */
#define MIN_BRUSH_SINE 0.5

/* Whether the body would touch nothing after it had slid a radius along a plane. An upright wall beside the
 * plane is no part of it, and does not count. */
static bool ends_soon(const sf_move *move, vec3 direction) {
  const sf_body_query *query = move->query;
  vec3 foot = vec_add_scaled(move->stance.foot, direction, query->size);
  sf_touches touches = sf_find_touches(query, foot, BEVEL_GAP_FRACTION * query->size, move->scratch);
  for (int i = 0; i < touches.count; i++) {
    if (fabs(vec_dot(touches.items[i].at.normal, query->up)) > SF_HORIZONTAL_SINE) {
      return false;
    }
  }
  return true;
}

static bool is_bevel(const sf_move *move, vec3 slide_direction) {
  return ends_soon(move, slide_direction) && ends_soon(move, vec_negate(slide_direction));
}

/* A hull does not tell its faces from its edges. But only on an edge does the normal turn quickly as the body
 * slides, and on a face it does not turn at all. */
static bool is_sharp(const sf_move *move, const sf_hit *hit, vec3 slide_direction) {
  if (hit->at.on_face) {
    return is_bevel(move, slide_direction);
  }
  const sf_body_query *query = move->query;
  double distance = PROBE_FRACTION * query->size;
  vec3 centre = vec_add_scaled(sf_centre_at(query, move->stance.foot), slide_direction, distance);
  sf_convex triangle;
  vec3 normal = sf_separate(query->body, centre, sf_piece_shape(hit->piece, &triangle)).normal;
  double turn = vec_dot(normal, slide_direction);
  return turn * (query->body->radius + MAX_EDGE_RADIUS_FRACTION * query->size) > distance ||
         (turn < MAX_FLAT_TURN && is_bevel(move, slide_direction));
}

static double sideways_part(const sf_move *move, vec3 normal) {
  return vec_length(vec_flatten(normal, move->query->up));
}

bool sf_is_brush(const sf_move *move, const sf_hit *hit) {
  vec3 up = move->query->up, normal = hit->at.normal;
  double upward = vec_dot(normal, up), rise = vec_dot(move->requested, up);
  if (move->deflects || upward * rise >= 0 || fabs(upward) <= SF_HORIZONTAL_SINE) {
    return false;
  }
  /* A body that falls squarely on what it may not stand on needs the deflection to get off. */
  return (upward < 0 || sideways_part(move, normal) >= MIN_BRUSH_SINE) &&
         is_sharp(move, hit, vec_unit(vec_flatten(vec_scale(up, rise), normal)));
}

double sf_fraction_to_pass(const sf_move *move, const sf_obstacle *edge, vec3 slide) {
  const sf_body_query *query = move->query;
  vec3 normal = edge->hit.at.normal;
  double sine = sideways_part(move, normal), aside = vec_dot(slide, vec_flatten(normal, query->up));
  double needed = sf_max(query->body->radius * (1 - sine), PROBE_FRACTION * query->size);
  return sine >= MIN_BRUSH_SINE && aside > 0 ? needed * sine / aside : HUGE_VAL;
}

/* A brushed edge acts on the velocity as a wall. One that is hit squarely acts as a ceiling. */
static vec3 velocity_after_brush(const sf_move *move, vec3 normal, vec3 velocity) {
  vec3 up = move->query->up, outward = vec_unit(vec_flatten(normal, up));
  double upward = vec_dot(normal, up), rise = vec_dot(velocity, up), sine = sideways_part(move, normal);
  double away = vec_dot(velocity, outward);
  if (sine >= MIN_BRUSH_SINE) {
    return vec_add_scaled(velocity, outward, sf_max(-away, 0));
  }
  double most_rise = sf_max(away, 0) * sine / -upward;
  return vec_add_scaled(velocity, up, sf_min(most_rise - rise, 0));
}

vec3 sf_velocity_after_brushes(const sf_move *move, vec3 velocity) {
  for (int i = 0; i < move->obstacle_count; i++) {
    if (move->obstacles[i].is_brushed) {
      velocity = velocity_after_brush(move, move->obstacles[i].hit.at.normal, velocity);
    }
  }
  return velocity;
}
