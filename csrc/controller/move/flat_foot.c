#include "controller/move/flat_foot.h"

#include "controller/move/edges.h"

/* The gap between a capsule and the rim of its flat foot, as a fraction of its radius: the square root of 2,
 * less 1. */
#define RIM_GAP_FRACTION 0.4143

typedef struct ledge {
  double height; /* of the foot that it holds, above the present foot */
  sf_hit tread;
  sf_surface edge;
} ledge;

/* Where the ground only bends, the body follows it as any capsule does. */
static bool is_ledge(const sf_body_query *query, vec3 foot, const sf_hit *touch, sf_hit *tread) {
  sf_surface contact = sf_hit_surface(touch);
  sf_hit beyond;
  return !touch->at.on_face && vec_dot(contact.normal, query->up) > SF_HORIZONTAL_SINE &&
         sf_find_top(query, foot, touch, sf_tread_clearance(query), tread) == SF_TOP_TREAD &&
         !sf_find_face_beside(query, contact, SF_DOWNHILL, &beyond);
}

/* The foot keeps the height that it had when its round bottom touched the tread at that point of the edge. */
static bool measure(const sf_body_query *query, vec3 foot, const sf_hit *touch, ledge *found) {
  if (!is_ledge(query, foot, touch, &found->tread)) {
    return false;
  }
  vec3 resting_foot =
      vec_add_scaled(touch->at.point, vec_sub(found->tread.at.normal, query->up), query->size);
  vec3 offset = vec_sub(resting_foot, foot);
  found->edge = sf_hit_surface(touch);
  found->height = vec_dot(offset, query->up);
  return vec_length(vec_flatten(offset, query->up)) <= query->size;
}

bool sf_stand_flat(const sf_body_query *query, double lowest, double highest, sf_stance *stance,
                   sf_hit_list *scratch) {
  sf_touches touches = sf_find_touches(query, stance->foot, RIM_GAP_FRACTION * query->size - lowest, scratch);
  ledge best = {.height = -HUGE_VAL}, other;
  for (int i = 0; i < touches.count; i++) {
    if (measure(query, stance->foot, &touches.items[i], &other) && other.height > best.height &&
        other.height <= highest + query->tolerance) {
      best = other;
    }
  }
  vec3 shift = vec_scale(query->up, sf_max(best.height, lowest));
  sf_hit ceiling;
  if (best.tread.piece.part == NULL || best.height < lowest - query->tolerance ||
      (best.height > 0 && sf_sweep_body(query, SF_SWEEP_STEP, stance->foot, shift, &ceiling))) {
    return false;
  }
  sf_surface surface = {best.edge.point, best.tread.at.normal};
  stance->foot = vec_add(stance->foot, shift);
  stance->ground = (sf_ground){.object = sf_ref_to(sf_hit_object(&best.tread)),
                               .triangle = sf_reported_triangle(best.tread.piece),
                               .contact = best.edge,
                               .normal = surface.normal,
                               .step_base = surface};
  return true;
}

bool sf_land_flat(sf_move *move, vec3 start) {
  const sf_body_query *query = move->query;
  double fallen = vec_dot(vec_sub(start, move->stance.foot), query->up);
  bool is_rising = vec_dot(move->requested, query->up) > SF_PARALLEL_SINE * vec_largest(move->requested);
  return !is_rising && sf_stand_flat(query, 0, sf_max(fallen, 0), &move->stance, move->scratch);
}
