/* A body that leans a little touches at the furthest point of the contact in that direction. The middle is
 * the mean of those points for four directions. */
#include "controller/move/contact_point.h"

enum { LEAN_COUNT = 4 };
/* In radians: far more than rounding, and too little to bring the body's core into the piece. */
#define LEAN_ANGLE SF_TOUCH_FRACTION

/* The cosine and sine of an angle at which no line of a level is likely to lie. */
#define ODD_COSINE 0.28
#define ODD_SINE 0.96

typedef struct extent {
  const sf_hit *hit;
  vec3 centre; /* of the body */
  vec3 directions[LEAN_COUNT];
  sf_convex leaning[LEAN_COUNT];
  sf_hit furthest[LEAN_COUNT];
} extent;

static void widen(void *context, const sf_hit *touch) {
  extent *e = context;
  if (sf_hit_object(touch) != sf_hit_object(e->hit) ||
      vec_largest(vec_sub(touch->at.normal, e->hit->at.normal)) > SF_HORIZONTAL_SINE) {
    return;
  }
  sf_convex triangle;
  const sf_convex *shape = sf_piece_shape(touch->piece, &triangle);
  for (int i = 0; i < LEAN_COUNT; i++) {
    sf_hit end = {.piece = touch->piece, .at = sf_separate(&e->leaning[i], e->centre, shape)};
    end.at.gap = -vec_dot(vec_sub(end.at.point, e->centre), e->directions[i]);
    sf_keep_nearest(&e->furthest[i], &end);
  }
}

static sf_convex lean(sf_convex body, vec3 toward, vec3 normal) {
  vec3 turn = vec_scale(vec_cross(normal, toward), LEAN_ANGLE);
  for (int i = 0; i < 3; i++) {
    body.axes[i] = vec_add(body.axes[i], vec_cross(turn, body.axes[i]));
  }
  return body;
}

/* An axis of the box that lies along the contact, or -1 if the box touches with a corner. */
static int axis_along(const sf_convex *body, vec3 normal) {
  for (int i = 0; i < 3; i++) {
    if (fabs(vec_dot(body->axes[i], normal)) < LEAN_ANGLE) {
      return i;
    }
  }
  return -1;
}

/* A capsule touches an upright edge along a line. It takes the lowest point of it, as it does on an upright
 * face. */
static sf_hit lowest_contact(const sf_body_query *query, vec3 foot, sf_hit hit) {
  if (!hit.at.on_face && fabs(vec_dot(hit.at.normal, query->up)) < LEAN_ANGLE) {
    sf_convex triangle, bottom = sf_convex_capsule(query->size, 0, query->up);
    sf_separation at = sf_separate(&bottom, vec_add_scaled(foot, query->up, query->size),
                                   sf_piece_shape(hit.piece, &triangle));
    hit.at.point = at.gap <= query->tolerance ? at.point : hit.at.point;
  }
  return hit;
}

sf_hit sf_stable_contact(const sf_body_query *query, vec3 foot, const sf_hit *hit) {
  if (query->body->kind != BC_BOX) {
    return lowest_contact(query, foot, *hit);
  }
  vec3 normal = hit->at.normal;
  int axis = axis_along(query->body, normal);
  if (axis < 0) {
    return *hit;
  }
  extent e = {.hit = hit, .centre = sf_centre_at(query, foot)};
  vec3 along = query->body->axes[axis];
  vec3 direction = vec_add_scaled(vec_scale(along, ODD_COSINE), vec_cross(normal, along), ODD_SINE);
  for (int i = 0; i < LEAN_COUNT; i++) {
    e.directions[i] = direction;
    e.leaning[i] = lean(*query->body, direction, normal);
    direction = vec_cross(normal, direction);
  }
  widen(&e, hit);
  sf_visit_touching(&query->filter, query->body, e.centre, query->tolerance, widen, &e);
  vec3 sum = VEC_ZERO;
  for (int i = 0; i < LEAN_COUNT; i++) {
    sum = vec_add(sum, vec_sub(e.furthest[i].at.point, hit->at.point));
  }
  sf_hit centred = *hit;
  centred.at.point = vec_add_scaled(hit->at.point, sum, 1.0 / LEAN_COUNT);
  return centred;
}
