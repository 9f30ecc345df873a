#include "controller/resolve/depenetrate.h"

#include "controller/move/planes.h"

enum {
  MAX_ROUNDS = 4,
  MAX_CROWD_ROUNDS = 16, /* each round passes another ring of controllers */
  MAX_SURFACES_CROSSED = 64,
  MAX_NORMALS_TRIED = 4,
  OTHER_DIRECTIONS = 4, /* up, back through the deepest overlap, and both ways along it */
  CROWD_DIRECTIONS = 6,
};
/* Each controller's own direction is turned by this from the last one's. */
#define GOLDEN_ANGLE 2.399963229728653
/* An overlap of more than this fraction of the body's radius is deep. */
#define DEEP_OVERLAP_FRACTION 0.5

/* One attempt to get out. */
typedef struct escape {
  const sf_body_query *query;
  sf_hit_list *scratch;
  vec3 start;
  const vec3 *direction; /* if set, it leaves all its first overlaps this way, whatever their normals */
  double max_distance;
  bool is_pinched;
  sf_planes planes; /* these limit the shift */
  vec3 shift;       /* from `start` to the best position so far */
} escape;

static int compare_depths(const void *a, const void *b) {
  const sf_hit *first = a, *second = b;
  if (first->at.gap != second->at.gap) {
    return first->at.gap < second->at.gap ? -1 : 1;
  }
  return sf_compare_pieces(first->piece, second->piece);
}

bool sf_prefer_way_past_edge(const sf_convex *body, vec3 centre, sf_hit *overlap) {
  sf_convex triangle;
  const sf_convex *shape = sf_piece_shape(overlap->piece, &triangle);
  if (shape->kind != BC_TRIANGLE || overlap->at.gap > -body->radius) {
    return false;
  }
  sf_separation past_edge = sf_separate_past_edge(body, centre, shape);
  if (SF_MAX_SQUEEZE_RATIO * past_edge.gap <= overlap->at.gap) {
    return false;
  }
  past_edge.point = overlap->at.point;
  overlap->at = past_edge;
  return true;
}

/* The deepest comes first. */
static sf_touches find_overlaps(const sf_body_query *query, vec3 foot, bool is_pinched,
                                sf_hit_list *scratch) {
  sf_touches touches = sf_find_touches(query, foot, -query->tolerance, scratch),
             overlaps = {touches.items, 0};
  for (int i = 0; i < touches.count; i++) {
    if (sf_is_overlap(query, &touches.items[i])) {
      if (is_pinched) {
        sf_prefer_way_past_edge(query->body, sf_centre_at(query, foot), &touches.items[i]);
      }
      overlaps.items[overlaps.count++] = touches.items[i];
    }
  }
  sf_array_sort(&overlaps, compare_depths);
  return overlaps;
}

sf_touches sf_find_pinches(const sf_body_query *query, sf_hit_list *scratch) {
  return find_overlaps(query, sf_foot(query->c), true, scratch);
}

/* Adds a plane that keeps the body in front of a piece, and solves for the shift. False if there is no room.
 */
static bool keep_in_front(escape *e, sf_piece piece, vec3 normal) {
  const sf_body_query *query = e->query;
  sf_convex triangle;
  double gap =
      sf_gap_along(query->body, sf_centre_at(query, e->start), sf_piece_shape(piece, &triangle), normal);
  double slack = sf_refine_tolerance(query->body, e->start);
  return sf_planes_free_a_place(&e->planes, VEC_ZERO, slack) &&
         sf_planes_add(&e->planes, normal, -gap - sf_allowed_depth(query->c, piece.part->owner)) &&
         sf_planes_solve(&e->planes, VEC_ZERO, slack, &e->shift);
}

static sf_separation separation_at(const sf_body_query *query, vec3 foot, sf_piece piece) {
  sf_convex triangle;
  return sf_separate(query->body, sf_centre_at(query, foot), sf_piece_shape(piece, &triangle));
}

static bool still_overlaps(const escape *e, const sf_hit *overlap) {
  sf_hit now = *overlap;
  now.at = separation_at(e->query, vec_add(e->start, e->shift), overlap->piece);
  return sf_is_overlap(e->query, &now);
}

static vec3 normal_for(const escape *e, const sf_hit *overlap, int round) {
  const sf_controller_state *state = &e->query->c->state;
  const sf_object *object = sf_hit_object(overlap);
  /* The nearest side of a crusher may be its far side, so the body keeps to the side that it came from. */
  if (state->status == SF_CRUSHED && object->id == state->crusher.id && !vec_is_zero(state->crush_normal)) {
    return state->crush_normal;
  }
  bool uses_direction = e->direction != NULL && (round == 0 || object->type == SF_CONTROLLER);
  return uses_direction ? *e->direction : overlap->at.normal;
}

/* Solves one round's planes together. If the deeper overlaps have already moved the body out of a piece, that
 * piece adds no plane: its normal may belong to an edge in the middle of a flat floor. */
static bool solve_overlaps(escape *e, sf_touches overlaps, int round) {
  for (int i = 0; i < overlaps.count; i++) {
    const sf_hit *overlap = &overlaps.items[i];
    if ((i == 0 || still_overlaps(e, overlap)) &&
        !keep_in_front(e, overlap->piece, normal_for(e, overlap, round))) {
      return false;
    }
  }
  return true;
}

static bool is_back_of_triangle(const sf_hit *hit) {
  sf_convex triangle;
  const sf_convex *shape = sf_piece_shape(hit->piece, &triangle);
  return shape->kind == BC_TRIANGLE && vec_dot(sf_triangle_normal(shape->corners), hit->at.normal) < 0;
}

/* A mesh has no inside. But if the body's centre sees back faces of one mesh both ahead and close behind, it
 * is inside a closed thing such as a crate. The corner of a room can look the same, so the body must also be
 * deep in the face already: nothing pushes it that far into a wall. */
static bool is_leaving_mesh(const escape *e, sf_query filter, const sf_hit *ahead) {
  const sf_body_query *query = e->query;
  vec3 behind = vec_scale(vec_unit(e->shift), -sf_body_height(query->body));
  filter.only = sf_hit_object(ahead);
  sf_hit hit;
  return e->direction != NULL && is_back_of_triangle(ahead) &&
         sf_raycast(&filter, sf_centre_at(query, e->start), behind, &hit) && is_back_of_triangle(&hit) &&
         separation_at(query, e->start, ahead->piece).gap < -DEEP_OVERLAP_FRACTION * query->size;
}

/* The body's centre may leave a solid, but never crosses a floor or a wall. Each surface that it would cross
 * adds a plane. False if that leaves no room. */
static bool stay_on_this_side(escape *e) {
  sf_query colliders = e->query->filter;
  colliders.groups &= ~SF_BIT(SF_GROUP_CONTROLLERS);
  colliders.cache = NULL;
  vec3 centre = sf_centre_at(e->query, e->start);
  double from = 0;
  int surfaces = 0;
  sf_hit hit;
  while (from < 1 && sf_raycast(&colliders, vec_add_scaled(centre, e->shift, from),
                                vec_scale(e->shift, 1 - from), &hit)) {
    if (from == 0 && (hit.fraction == 0 || is_leaving_mesh(e, colliders, &hit))) {
      from = hit.fraction + e->query->tolerance / vec_length(e->shift);
    } else if (++surfaces <= MAX_SURFACES_CROSSED && keep_in_front(e, hit.piece, hit.at.normal)) {
      from = 0;
    } else {
      return false;
    }
  }
  return true;
}

/* Each round solves the overlaps at the position that the last one reached. */
static bool try_escape(escape *e, int max_rounds) {
  e->planes.count = 0;
  e->shift = VEC_ZERO;
  for (int round = 0;; round++) {
    sf_touches overlaps = find_overlaps(e->query, vec_add(e->start, e->shift), e->is_pinched, e->scratch);
    if (overlaps.count == 0) {
      return true;
    }
    if (round == max_rounds || !solve_overlaps(e, overlaps, round) || !stay_on_this_side(e) ||
        vec_length(e->shift) > e->max_distance) {
      return false;
    }
  }
}

vec3 sf_own_direction(const sf_body_query *query, double turn) {
  double angle = GOLDEN_ANGLE * (double)query->c->state.scatter + turn;
  return axes_to_world(query->body->axes, (vec3){cos(angle), 0, sin(angle)});
}

typedef struct directions {
  int count;
  bool is_crowd; /* the body overlaps only controllers */
  vec3 items[MAX_NORMALS_TRIED + OTHER_DIRECTIONS + CROWD_DIRECTIONS];
} directions;

/* The directions worth trying when the pieces' own normals disagree, as they do in a seam or a slot. */
static directions list_directions(const sf_body_query *query, sf_touches overlaps) {
  directions list = {.is_crowd = true};
  bool has_controller = false;
  for (int i = 0; i < overlaps.count; i++) {
    bool is_controller = sf_hit_object(&overlaps.items[i])->type == SF_CONTROLLER;
    has_controller |= is_controller;
    list.is_crowd &= is_controller;
    if (!is_controller && list.count < MAX_NORMALS_TRIED) {
      list.items[list.count++] = overlaps.items[i].at.normal;
    }
  }
  if (!list.is_crowd) {
    vec3 along_wall = vec_unit(vec_cross(list.items[0], query->up));
    list.items[list.count++] = query->up;
    list.items[list.count++] = vec_negate(list.items[0]);
    for (int side = -1; side <= 1 && !vec_is_zero(along_wall); side += 2) {
      list.items[list.count++] = vec_scale(along_wall, side);
    }
  }
  for (int i = 0; has_controller && i < CROWD_DIRECTIONS; i++) {
    list.items[list.count++] = sf_own_direction(query, 2 * SF_PI * i / CROWD_DIRECTIONS);
  }
  return list;
}

/* Keeps the shortest escape. */
static bool try_directions(escape *e, const directions *list, vec3 *foot) {
  bool found = false;
  for (int i = 0; i < list->count; i++) {
    e->direction = &list->items[i];
    if (try_escape(e, list->is_crowd ? MAX_CROWD_ROUNDS : MAX_ROUNDS)) {
      *foot = vec_add(e->start, e->shift);
      e->max_distance = vec_length(e->shift);
      found = true;
    }
  }
  return found;
}

bool sf_depenetrate(const sf_body_query *query, vec3 *foot, sf_hit_list *scratch) {
  sf_touches overlaps = find_overlaps(query, *foot, false, scratch);
  if (overlaps.count == 0) {
    return true;
  }
  query->filter.world->stats.recoveries++;
  directions fallbacks = list_directions(query, overlaps);
  double height = sf_body_height(query->body);
  escape e = {query, scratch, *foot, .max_distance = sf_max_squeeze(overlaps) + height};
  if (try_escape(&e, MAX_ROUNDS)) {
    *foot = vec_add(e.start, e.shift);
    return true;
  }
  e.max_distance = fallbacks.is_crowd ? HUGE_VAL : height;
  return try_directions(&e, &fallbacks, foot);
}

bool sf_depenetrate_within(const sf_body_query *query, double max_distance, vec3 *foot,
                           sf_hit_list *scratch) {
  escape e = {query, scratch, *foot, .max_distance = max_distance, .is_pinched = true};
  if (!try_escape(&e, MAX_ROUNDS)) {
    return false;
  }
  *foot = vec_add(e.start, e.shift);
  return true;
}

/* A sweep back toward the foot finds the last place where the two touch. */
double sf_distance_to_clear(const sf_body_query *query, sf_object *other, vec3 direction) {
  const sf_convex *shape = &other->parts[0].convex;
  double distance = 2 * (sf_body_height(query->body) + sf_body_size(query->body) + sf_body_height(shape) +
                         sf_body_size(shape));
  sf_query filter = query->filter;
  filter.only = other;
  filter.accepts = NULL;
  vec3 away = vec_scale(direction, distance);
  sf_hit hit;
  return sf_sweep(&filter, query->body, vec_add(query->body->origin, away), vec_negate(away), &hit)
             ? distance * (1 - hit.fraction)
             : 0;
}
