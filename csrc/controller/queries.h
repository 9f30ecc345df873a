/* Queries with a controller's body, cache and filter. They take a foot position and never move the body. */
#ifndef SF_CONTROLLER_QUERIES_H
#define SF_CONTROLLER_QUERIES_H

#include "controller/body.h"
#include "controller/trace.h"

typedef struct sf_body_query sf_body_query;
typedef bool sf_passes_through(const sf_body_query *query, const sf_object *object);

/* How one controller sees the world, during one move, push, carry or settling. */
struct sf_body_query {
  sf_controller *c;
  sf_query filter;
  const sf_convex *body;
  vec3 up;
  double size;      /* the body's radius with its skin */
  double tolerance; /* a gap within this is a touch */
  /* The objects that the body passes through. NULL for none. */
  sf_passes_through *passes_through;
  const void *passes_context;
};

/* The pieces near a body. They live in scratch memory, and are valid until that is next used. */
typedef struct sf_touches {
  sf_hit *items;
  int count;
} sf_touches;

/* The query points to itself, so it must not be moved afterwards. The game's query callbacks are asked anew.
 */
void sf_begin_query(sf_body_query *query, sf_controller *c);
void sf_pass_through(sf_body_query *query, sf_passes_through *passes_through, const void *context);
/* Limits any ray or sweep to what the controller would collide with on that path. It may run the "filter"
 * callback. */
void sf_see_what_body_meets(sf_query *query, sf_controller *c);

/* The pieces whose gap to the body is at most `within`, in the order of sf_compare_pieces. */
sf_touches sf_find_touches(const sf_body_query *query, vec3 foot, double within, sf_hit_list *scratch);
/* Whether a body of any shape would overlap nothing with its centre there. */
bool sf_has_room(const sf_body_query *query, const sf_convex *body, vec3 centre);

/* How deep into its skin the controller lets an object come. The solver leaves small overlaps, which
 * would otherwise nudge or crush the body. */
double sf_allowed_depth(const sf_controller *c, const sf_object *object);
/* Runs the "ride" callback, once per object and query. Use sf_ride_for. */
sf_ride sf_ask_ride(sf_controller *c, sf_object *object);

/* The query callbacks will be asked again. Inside one of them, the query that called it still needs its
 * answers. */
static inline void sf_forget_answers(sf_scene *scene) {
  scene->answer_stamp += !scene->is_locked;
}

static inline sf_ride sf_ride_for(sf_controller *c, sf_object *object) {
  return sf_has_callback(&c->object, SF_ON_RIDE) ? sf_ask_ride(c, object) : object->state.ride;
}

static inline vec3 sf_centre_at(const sf_body_query *query, vec3 foot) {
  return vec_add(foot, query->c->to_centre);
}

static inline bool sf_sweep_body(const sf_body_query *query, sf_sweep_kind kind, vec3 foot, vec3 delta,
                                 sf_hit *hit) {
  bool has_hit = sf_sweep(&query->filter, query->body, sf_centre_at(query, foot), delta, hit);
  if (query->c->is_traced) {
    sf_trace_sweep(query->c, kind, foot, delta, has_hit ? hit : NULL);
  }
  return has_hit;
}

/* The first test is implied by the second, but spares most touches a call. */
static inline bool sf_is_overlap(const sf_body_query *query, const sf_hit *touch) {
  return touch->at.gap < -query->tolerance &&
         touch->at.gap < -query->tolerance - sf_allowed_depth(query->c, sf_hit_object(touch));
}

/* Whether a normal is within the slope limit. The opposite of "gentle" is "steep". */
static inline bool sf_is_gentle(const sf_body_query *query, vec3 normal) {
  return vec_dot(normal, query->up) >= query->c->slope_cosine;
}

/* Whether a hit is gentle, and on an object that may be ground. */
static inline bool sf_is_walkable(const sf_body_query *query, const sf_hit *hit) {
  return sf_is_gentle(query, hit->at.normal) && sf_ride_for(query->c, sf_hit_object(hit)) != SF_RIDE_SLIDE;
}

static inline sf_surface sf_hit_surface(const sf_hit *hit) {
  return (sf_surface){hit->at.point, hit->at.normal};
}

#endif
