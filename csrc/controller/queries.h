/* A controller's view of the world, for one phase of its tick: queries with its body, its cache and its
 * filter. They take a foot position and never move the body. */
#ifndef SF_CONTROLLER_QUERIES_H
#define SF_CONTROLLER_QUERIES_H

#include "controller/scene.h"

typedef struct sf_probe {
  sf_controller *c;
  sf_query query;
  const sf_convex *body;
  vec3 up;
  double size;      /* the body's radius with its skin */
  double tolerance; /* within which a gap is a touch */
  /* Objects that this phase passes through. May be NULL. */
  bool (*passes)(const struct sf_probe *probe, const sf_object *object);
} sf_probe;

/* The probe must stay where it is while it is in use. */
void sf_probe_begin(sf_probe *probe, sf_controller *c);
void sf_probe_pass_through(sf_probe *probe, bool (*passes)(const sf_probe *, const sf_object *));

void sf_probe_trace(const sf_probe *probe, sf_phase phase, vec3 foot, vec3 delta, const sf_hit *hit);
/* Marks the latest traced hit as the reason why a step failed. Returns false. */
bool sf_probe_refuse(const sf_probe *probe, sf_refusal refusal);

/* Fills the scene's `touches` with the pieces within a gap of the body, in a fixed order. */
void sf_probe_touches(const sf_probe *probe, vec3 foot, double within);
/* Whether a body of any shape would be free with its centre there. */
bool sf_probe_is_free(const sf_probe *probe, const sf_convex *body, vec3 centre);

/* How deep into its skin the controller lets an object come. Bullet's solver leaves small overlaps, which
 * would otherwise jog or crush the body. */
double sf_allowed_depth(const sf_controller *c, const sf_object *object);
sf_ride sf_ask_ride(sf_controller *c, sf_object *object);

static inline vec3 sf_probe_centre(const sf_probe *probe, vec3 foot) {
  return vec_add(foot, probe->c->to_centre);
}

static inline bool sf_probe_sweep(const sf_probe *probe, sf_phase phase, vec3 foot, vec3 delta, sf_hit *hit) {
  bool has_hit = sf_sweep(&probe->query, probe->body, sf_probe_centre(probe, foot), delta, hit);
  if (probe->c->is_traced) {
    sf_probe_trace(probe, phase, foot, delta, has_hit ? hit : NULL);
  }
  return has_hit;
}

static inline bool sf_probe_is_overlap(const sf_probe *probe, const sf_hit *touch) {
  return touch->at.gap < -probe->tolerance &&
         touch->at.gap < -probe->tolerance - sf_allowed_depth(probe->c, sf_hit_object(touch));
}

static inline sf_ride sf_probe_ride(const sf_probe *probe, sf_object *object) {
  return sf_has_callback(&probe->c->object, SF_ON_RIDE) ? sf_ask_ride(probe->c, object) : object->state.ride;
}

static inline bool sf_probe_is_gentle(const sf_probe *probe, vec3 normal) {
  return vec_dot(normal, probe->up) >= probe->c->slope_cosine;
}

static inline bool sf_probe_is_walkable(const sf_probe *probe, const sf_hit *hit) {
  return sf_probe_is_gentle(probe, hit->at.normal) &&
         sf_probe_ride(probe, sf_hit_object(hit)) != SF_RIDE_SLIDE;
}

static inline sf_surface sf_hit_surface(const sf_hit *hit) {
  return (sf_surface){hit->at.point, hit->at.normal};
}

#endif
