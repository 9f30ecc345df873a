#include "controller/body.h"

#include "controller/leaning.h"

sf_convex sf_body_for(const sf_settings *settings, double skin) {
  double radius = settings->radius;
  sf_convex body = settings->shape == SF_SHAPE_BOX
                       ? sf_convex_box((vec3){radius, settings->height / 2, radius}, skin, settings->up)
                       : sf_convex_capsule(radius + skin, settings->height + 2 * skin, settings->up);
  body.axes[0] = settings->side;
  body.axes[2] = vec_cross(settings->side, settings->up);
  return body;
}

/* A slope exactly at the limit is ground, whatever rounding says. A vertical wall is never ground. */
static double slope_cosine(double max_slope) {
  return sf_max(cos(max_slope) - SF_HORIZONTAL_SINE * SF_HORIZONTAL_SINE, 2 * SF_HORIZONTAL_SINE);
}

void sf_shape_body(sf_controller *c) {
  const sf_settings *settings = &c->settings;
  c->part.convex = sf_body_for(settings, settings->skin);
  c->part.local_bounds = bounds_around(VEC_ZERO, sf_body_half(&c->part.convex));
  c->without_skin = sf_body_for(settings, 0);
  c->to_centre = vec_scale(settings->up, settings->skin + settings->height / 2);
  c->slope_cosine = slope_cosine(settings->max_slope);
  sf_place_body(c, sf_foot(c));
}

void sf_reshape_body(sf_controller *c, const sf_settings *settings, vec3 foot) {
  c->settings = *settings;
  c->object.state.pose.position = foot;
  sf_shape_body(c);
}

void sf_place_body(sf_controller *c, vec3 foot) {
  sf_part *part = &c->part;
  sf_wake_what_leans_on(c);
  c->object.state.pose.position = foot;
  part->convex.origin = c->without_skin.origin = vec_add(foot, c->to_centre);
  part->bounds = part->swept = bounds_around(part->convex.origin, part->local_bounds.max);
  if (c->object.world != NULL) {
    sf_world_note_change(&c->object);
  }
}
