/* The search for a way out of overlap. */
#include "controller/move/planes.h"
#include "controller/resolve/recover.h"

enum {
  MAX_ROUNDS = 4,
  MAX_CROWD_ROUNDS = 16, /* each passes another ring of controllers */
  MAX_NORMALS_TRIED = 4,
  CROWD_DIRECTIONS = 6,
};
/* Turns each controller's first direction out of a crowd away from those of the ones before it. */
#define GOLDEN_ANGLE 2.399963229728653
/* An overlap of more than this share of the body's radius is deep. */
#define DEEP_FRACTION 0.5

typedef struct escape {
  const sf_probe *probe;
  vec3 start;
  const vec3 *direction; /* if set, the one way out of all that it starts in */
  double limit;
  sf_planes planes; /* on the shift */
  vec3 shift;
} escape;

static int compare_depths(const void *a, const void *b) {
  const sf_hit *first = a, *second = b;
  if (first->at.gap != second->at.gap) {
    return first->at.gap < second->at.gap ? -1 : 1;
  }
  return sf_compare_pieces(first->piece, second->piece);
}

/* Leaves the overlaps in the scene's `touches`, deepest first, and returns how many. */
static int find_overlaps(const sf_probe *probe, vec3 foot) {
  sf_scene *scene = probe->c->scene;
  sf_probe_touches(probe, foot, -probe->tolerance);
  int count = 0;
  for (int i = 0; i < scene->touches.count; i++) {
    if (sf_probe_is_overlap(probe, &scene->touches.items[i])) {
      scene->touches.items[count++] = scene->touches.items[i];
    }
  }
  scene->touches.count = count;
  sf_array_sort(&scene->touches, compare_depths);
  return count;
}

static bool keep_in_front(escape *e, sf_piece piece, vec3 normal) {
  const sf_probe *probe = e->probe;
  sf_convex scratch;
  double gap =
      sf_gap_along(probe->body, sf_probe_centre(probe, e->start), sf_piece_shape(piece, &scratch), normal);
  return sf_planes_add(&e->planes, normal, -gap - sf_allowed_depth(probe->c, piece.part->owner)) &&
         sf_planes_solve(&e->planes, VEC_ZERO, sf_refine_tolerance(probe->body, e->start), &e->shift);
}

static bool still_overlaps(const escape *e, const sf_hit *overlap) {
  sf_convex scratch;
  sf_hit now = *overlap;
  vec3 centre = sf_probe_centre(e->probe, vec_add(e->start, e->shift));
  now.at = sf_separate(e->probe->body, centre, sf_piece_shape(overlap->piece, &scratch));
  return sf_probe_is_overlap(e->probe, &now);
}

/* The shortest way out of a crusher may be its far side, so it keeps the side that it came from. */
static vec3 normal_for(const escape *e, const sf_hit *overlap, int round) {
  const sf_controller_state *state = &e->probe->c->state;
  const sf_object *object = sf_hit_object(overlap);
  if (state->status == SF_CRUSHED && object->id == state->crusher.id) {
    return state->crush_normal;
  }
  return e->direction != NULL && (round == 0 || object->type == SF_CONTROLLER) ? *e->direction
                                                                               : overlap->at.normal;
}

/* Solves one round's planes together. A piece that the deeper ones have already got the body out of adds
 * none: its normal may be that of an edge inside a flat floor. */
static bool solve_overlaps(escape *e, int round) {
  const sf_scene *scene = e->probe->c->scene;
  for (int i = 0; i < scene->touches.count; i++) {
    const sf_hit *overlap = &scene->touches.items[i];
    if ((i == 0 || still_overlaps(e, overlap)) &&
        !keep_in_front(e, overlap->piece, normal_for(e, overlap, round))) {
      return false;
    }
  }
  return true;
}

static bool is_back_of_triangle(const sf_hit *hit) {
  sf_convex scratch;
  const sf_convex *shape = sf_piece_shape(hit->piece, &scratch);
  return shape->kind == BC_TRIANGLE && vec_dot(sf_triangle_normal(shape->corners), hit->at.normal) < 0;
}

static bool is_deep_in(const escape *e, sf_piece piece) {
  const sf_probe *probe = e->probe;
  sf_convex scratch;
  vec3 centre = sf_probe_centre(probe, e->start);
  return sf_separate(probe->body, centre, sf_piece_shape(piece, &scratch)).gap < -DEEP_FRACTION * probe->size;
}

/* A mesh has no inside, but one that shows the centre its back both ahead and close behind is a solid thing
 * round it, such as a crate. The corner of a room can look the same, so the body must also be deep in the
 * face already: nothing pushes it that far into a wall. */
static bool is_leaving_mesh(const escape *e, sf_query query, const sf_hit *ahead) {
  vec3 behind = vec_scale(vec_unit(e->shift), -sf_body_height(e->probe->body));
  query.only = sf_hit_object(ahead);
  sf_hit hit;
  return e->direction != NULL && is_back_of_triangle(ahead) &&
         sf_raycast(&query, sf_probe_centre(e->probe, e->start), behind, &hit) && is_back_of_triangle(&hit) &&
         is_deep_in(e, ahead->piece);
}

/* The body's centre may leave a solid, but never crosses a floor or a wall. */
static bool stay_on_this_side(escape *e) {
  sf_query colliders = e->probe->query;
  colliders.groups &= ~SF_BIT(SF_GROUP_CONTROLLERS);
  colliders.cache = NULL;
  vec3 centre = sf_probe_centre(e->probe, e->start);
  double from = 0;
  sf_hit hit;
  while (from < 1 && sf_raycast(&colliders, vec_add_scaled(centre, e->shift, from),
                                vec_scale(e->shift, 1 - from), &hit)) {
    if (from == 0 && (hit.fraction == 0 || is_leaving_mesh(e, colliders, &hit))) {
      from = hit.fraction + e->probe->tolerance / vec_length(e->shift);
    } else if (keep_in_front(e, hit.piece, hit.at.normal)) {
      from = 0;
    } else {
      return false;
    }
  }
  return true;
}

static bool try_escape(escape *e, int rounds) {
  e->planes.count = 0;
  e->shift = VEC_ZERO;
  for (int round = 0; find_overlaps(e->probe, vec_add(e->start, e->shift)) > 0; round++) {
    if (round == rounds || !solve_overlaps(e, round) || !stay_on_this_side(e) ||
        vec_length(e->shift) > e->limit) {
      return false;
    }
  }
  return true;
}

typedef struct directions {
  int count;
  bool is_crowd;
  vec3 items[4 + MAX_NORMALS_TRIED + CROWD_DIRECTIONS];
} directions;

/* The ways worth trying when the pieces' own normals disagree, as they do in a seam or a slot. */
static directions list_directions(const sf_probe *probe) {
  const sf_scene *scene = probe->c->scene;
  directions list = {.is_crowd = true};
  bool has_controller = false;
  for (int i = 0; i < scene->touches.count; i++) {
    bool is_controller = sf_hit_object(&scene->touches.items[i])->type == SF_CONTROLLER;
    has_controller |= is_controller;
    list.is_crowd &= is_controller;
    if (!is_controller && list.count < MAX_NORMALS_TRIED) {
      list.items[list.count++] = scene->touches.items[i].at.normal;
    }
  }
  if (!list.is_crowd) {
    vec3 along_wall = vec_unit(vec_cross(list.items[0], probe->up));
    list.items[list.count++] = probe->up;
    list.items[list.count++] = vec_negate(list.items[0]);
    for (int side = -1; side <= 1 && !vec_is_zero(along_wall); side += 2) {
      list.items[list.count++] = vec_scale(along_wall, side);
    }
  }
  for (int i = 0; has_controller && i < CROWD_DIRECTIONS; i++) {
    double angle = GOLDEN_ANGLE * (double)probe->c->object.id + 2 * SF_PI * i / CROWD_DIRECTIONS;
    list.items[list.count++] = axes_to_world(probe->body->axes, (vec3){cos(angle), 0, sin(angle)});
  }
  return list;
}

static bool try_directions(escape *e, const directions *list, vec3 *foot) {
  bool found = false;
  e->limit = list->is_crowd ? HUGE_VAL : sf_body_height(e->probe->body);
  for (int i = 0; i < list->count; i++) {
    e->direction = &list->items[i];
    if (try_escape(e, list->is_crowd ? MAX_CROWD_ROUNDS : MAX_ROUNDS)) {
      *foot = vec_add(e->start, e->shift);
      e->limit = vec_length(e->shift);
      found = true;
    }
  }
  return found;
}

bool sf_depenetrate(const sf_probe *probe, vec3 *foot) {
  if (find_overlaps(probe, *foot) == 0) {
    return true;
  }
  sf_scene *scene = probe->c->scene;
  scene->world.stats.recoveries++;
  bool is_crushed = probe->c->state.status == SF_CRUSHED;
  directions list = list_directions(probe);
  escape e;
  e.probe = probe;
  e.start = *foot;
  e.direction = NULL;
  e.limit =
      -SF_MAX_SQUEEZE_RATIO * scene->touches.items[0].at.gap + (is_crushed ? 0 : sf_body_height(probe->body));
  if (try_escape(&e, MAX_ROUNDS)) {
    *foot = vec_add(e.start, e.shift);
    return true;
  }
  return !is_crushed && try_directions(&e, &list, foot);
}
