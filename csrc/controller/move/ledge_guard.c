/* A copy of the body walks the move in short strides, so walls and steps act on it as they will on the body.
 * Where a stride would end without ground, bisection finds the edge, and then the least turn that follows the
 * edge. */
#include "controller/move/ledge_guard.h"

#include "controller/move/air.h"
#include "controller/move/footing.h"
#include "controller/move/walk.h"

enum { MAX_STRIDES = 16, BISECTIONS = 14, OVERHANG_TRIALS = 12, OVERHANG_BISECTIONS = 21 };
/* The corner of a box is less than this many radii from its axis. */
#define MAX_OVERHANG_RADII 1.5
/* The overhang stays within this fraction of the distance at which the body would lose its ground. */
#define SAFE_OVERHANG_FRACTION 0.98
/* A slide that keeps less than this fraction of the speed is a head-on stop. */
#define MIN_SLIDE_FRACTION 0.05

typedef struct guard {
  const sf_body_query *query;
  sf_hit_list *scratch;
  sf_ledge_limits limits;
  double steepest_contact;  /* the sine of the slope up to which it may rest on an edge */
  bool only_needs_to_stand; /* it stands with no ground near its axis, as between two steep faces */
} guard;

/* The copy of the body. */
typedef struct probe {
  sf_stance stance;
  vec3 level; /* see footing.h */
} probe;

static double contact_sine(const guard *g, const sf_ground *ground) {
  return vec_length(vec_flatten(ground->contact.normal, g->query->up));
}

/* Where the edge slopes, a round bottom loses its ground nearer to it than where it is level. */
static bool overhangs_safely(const guard *g, const probe *p) {
  bool keeps_ground = !sf_is_grounded(g->query->c) ||
                      (sf_stands(&p->stance) && contact_sine(g, &p->stance.ground) <= g->steepest_contact);
  return g->limits.overhang > 0 && keeps_ground &&
         sf_has_footing_near(g->query, p->stance.foot, g->limits.overhang, g->limits.drop, p->level);
}

static bool has_footing(const guard *g, probe *p, vec3 heading) {
  const sf_body_query *query = g->query;
  vec3 foot = p->stance.foot,
       past_crack = vec_add_scaled(foot, heading, SF_MAX_CRACK_FRACTION * query->c->settings.radius);
  return sf_find_footing(query, foot, g->limits.drop, &p->level) || overhangs_safely(g, p) ||
         sf_find_footing(query, past_crack, g->limits.drop, &p->level) ||
         (g->only_needs_to_stand && sf_stands(&p->stance));
}

/* An obstacle that the body may push out of its way, or NULL. */
static const sf_object *find_movable(const sf_move *move, const sf_ground *ground) {
  for (int i = 0; i < move->obstacle_count; i++) {
    sf_object *object = sf_hit_object(&move->obstacles[i].hit);
    bool is_pushable = object->type == SF_CONTROLLER && sf_as_controller(object)->settings.is_pushable;
    if (!move->obstacles[i].is_floor && object->id != ground->object.id &&
        (is_pushable || object->type == SF_DYNAMIC)) {
      return object;
    }
  }
  return NULL;
}

static void move_copy(sf_move *move, const sf_body_query *query, sf_hit_list *scratch, const probe *from,
                      vec3 stride) {
  sf_begin_move(move, query, scratch, stride, false);
  move->stance = from->stance;
  if (sf_stands(&move->stance)) {
    sf_walk(move);
  } else {
    sf_move_in_air(move);
  }
}

static bool ends_with_footing(const guard *g, const probe *before, const sf_move *move, probe *after) {
  *after = (probe){move->stance, before->level};
  vec3 walked = vec_flatten(vec_sub(move->stance.foot, before->stance.foot), g->query->up);
  const sf_object *ground = sf_world_find(g->query->c->object.world, move->stance.ground.object);
  return !sf_is_falling_prop(g->query, ground) && has_footing(g, after, vec_unit(walked));
}

/* Sets `after` to the probe one stride on, and returns whether it has footing there. If it meets something
 * movable, it must have footing whether that gives way or not. It then goes on as if it does, because the
 * body pushes only as far as it asks to go. */
static bool try_stride(const guard *g, const probe *before, vec3 stride, probe *after) {
  sf_move move;
  move_copy(&move, g->query, g->scratch, before, stride);
  sf_body_query unhindered = *g->query;
  unhindered.filter.ignore = find_movable(&move, &before->stance.ground);
  bool is_safe = ends_with_footing(g, before, &move, after);
  if (!is_safe || unhindered.filter.ignore == NULL) {
    return is_safe;
  }
  move_copy(&move, &unhindered, g->scratch, before, stride);
  return ends_with_footing(g, before, &move, after);
}

/* Takes as much of a stride as has footing, and returns that fraction. */
static double advance(const guard *g, probe *p, vec3 stride) {
  probe start = *p, after;
  if (try_stride(g, &start, stride, &after)) {
    *p = after;
    return 1;
  }
  double safe = 0, step = 1;
  for (int i = 0; i < BISECTIONS; i++) {
    step /= 2;
    if (try_stride(g, &start, vec_scale(stride, safe + step), &after)) {
      safe += step;
      *p = after;
    }
  }
  return safe;
}

/* The part of a stride that goes in a direction at this angle to it. */
static vec3 turned(const guard *g, vec3 stride, double angle) {
  vec3 direction = vec_add_scaled(vec_scale(stride, cos(angle)), vec_cross(g->query->up, stride), sin(angle));
  return vec_scale(direction, cos(angle));
}

/* The stride as it slides along the edge that the probe is at, or zero. */
static vec3 along_edge(const guard *g, const probe *p, vec3 stride) {
  double best = SF_PI / 2, step = best;
  int first_side = -1, last_side = 1;
  vec3 slide = VEC_ZERO;
  for (int i = 0; i < BISECTIONS; i++) {
    step /= 2;
    double angle = best - step;
    probe after;
    for (int side = first_side; side <= last_side; side += 2) {
      if (try_stride(g, p, turned(g, stride, side * angle), &after)) {
        best = angle;
        first_side = last_side = side;
        slide = vec_flatten(vec_sub(after.stance.foot, p->stance.foot), g->query->up);
      }
    }
  }
  return vec_length(slide) > MIN_SLIDE_FRACTION * vec_length(stride) ? slide : VEC_ZERO;
}

/* The probe turns once to follow an edge, and stops at a second edge. */
static sf_guarded_move walk_ahead(const guard *g, probe p, vec3 displacement) {
  double longest = SF_MAX_CRACK_FRACTION * g->query->c->settings.radius;
  int count = (int)sf_clamp(ceil(vec_length(displacement) / longest), 1, MAX_STRIDES);
  vec3 start = p.stance.foot, stride = vec_scale(displacement, 1.0 / count);
  bool has_turned = false;
  for (int i = 0; i < count && !vec_is_zero(stride); i++) {
    double left = 1 - advance(g, &p, stride);
    if (left > 0) {
      stride = has_turned ? VEC_ZERO : along_edge(g, &p, stride);
      has_turned = true;
      advance(g, &p, vec_scale(stride, left));
    }
  }
  vec3 walked = vec_flatten(vec_sub(p.stance.foot, start), g->query->up);
  return has_turned ? (sf_guarded_move){SF_GUARD_MET_LEDGE, walked, vec_unit(stride)}
                    : (sf_guarded_move){SF_GUARD_CLEAR, displacement, vec_unit(displacement)};
}

/* Whether the move, made in one go, meets something movable that would turn it over the edge. */
static bool is_wedged_off(const guard *g, const probe *start, vec3 displacement) {
  sf_move move;
  move_copy(&move, g->query, g->scratch, start, displacement);
  probe end;
  return find_movable(&move, &start->stance.ground) != NULL && !ends_with_footing(g, start, &move, &end);
}

/* The strides have gone through what the body may push. If that holds fast, it deflects the whole move and
 * not just one stride. So the whole move is turned until that is safe, and the body goes on pushing. */
static sf_guarded_move guard_move(const guard *g, const probe *start, vec3 displacement) {
  sf_guarded_move guarded = walk_ahead(g, *start, displacement);
  if (!is_wedged_off(g, start, guarded.displacement)) {
    return guarded;
  }
  vec3 safe = walk_ahead(g, *start, along_edge(g, start, guarded.displacement)).displacement;
  safe = is_wedged_off(g, start, safe) ? VEC_ZERO : safe;
  return (sf_guarded_move){SF_GUARD_MET_LEDGE, safe, vec_unit(safe)};
}

/* A round bottom loses its ground where its contact with the edge gets too steep. */
static double safe_contact_sine(const sf_controller *c) {
  return SAFE_OVERHANG_FRACTION * sqrt(1 - c->slope_cosine * c->slope_cosine);
}

static bool has_flat_bottom(const sf_body_query *query) {
  return query->body->kind == BC_BOX || query->c->settings.has_flat_foot;
}

static guard begin_guard(const sf_body_query *query, sf_hit_list *scratch, sf_ledge_limits limits) {
  bool is_flat = has_flat_bottom(query);
  double sine = safe_contact_sine(query->c);
  limits.overhang = sf_min(limits.overhang,
                           is_flat ? SAFE_OVERHANG_FRACTION * query->c->settings.radius : sine * query->size);
  return (guard){query, scratch, limits, is_flat ? HUGE_VAL : sine, false};
}

static bool has_footing_within(const guard *g, const probe *p, double distance) {
  return sf_has_footing_near(g->query, p->stance.foot, distance, g->limits.drop, p->level);
}

/* For a body that is further out than its limit. The limit becomes just less than where it is, so that it
 * cannot creep outward. False if there is no ground within its reach. The search widens little by little,
 * because a wide one may meet a leaning wall before the ground. */
static bool widen_overhang(guard *g, const probe *p) {
  double step = MAX_OVERHANG_RADII * g->query->size / OVERHANG_TRIALS, too_near = g->limits.overhang;
  while (!has_footing_within(g, p, too_near + step)) {
    too_near += step;
    if (too_near >= OVERHANG_TRIALS * step) {
      return false;
    }
  }
  for (int i = 0; i < OVERHANG_BISECTIONS; i++) {
    step /= 2;
    too_near += has_footing_within(g, p, too_near + step) ? 0 : step;
  }
  g->limits.overhang = too_near;
  if (sf_stands(&p->stance)) {
    g->steepest_contact = sf_max(g->steepest_contact, contact_sine(g, &p->stance.ground));
  }
  return true;
}

/* Loosens the guard as far as the body's present place needs. False if the body is in the air, with no ground
 * near. */
static bool fit_to_start(guard *g, probe *p) {
  if (has_footing(g, p, VEC_ZERO) || widen_overhang(g, p)) {
    return true;
  }
  g->only_needs_to_stand = sf_stands(&p->stance);
  return g->only_needs_to_stand;
}

sf_guarded_move sf_stop_at_ledge(sf_controller *c, vec3 displacement, sf_ledge_limits limits,
                                 sf_hit_list *scratch) {
  sf_body_query query;
  sf_begin_query(&query, c);
  /* The trace is of the body's own sweeps. */
  bool is_traced = c->is_traced;
  c->is_traced = false;
  guard g = begin_guard(&query, scratch, limits);
  probe p = {{.foot = sf_foot(c), .ground = c->state.ground}, sf_present_level(&query, limits.drop)};
  displacement = vec_flatten(displacement, query.up);
  sf_guarded_move move = fit_to_start(&g, &p)
                             ? guard_move(&g, &p, displacement)
                             : (sf_guarded_move){SF_GUARD_IN_AIR, displacement, vec_unit(displacement)};
  c->is_traced = is_traced;
  return move;
}
