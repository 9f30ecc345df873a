#include "dynamics/contacts.h"

#include "dynamics/bodies.h"
#include "dynamics/manifold.h"

/* These are shares of the mover's thickness. What is this near gets a contact, coming or not; */
#define NEAR_FRACTION 0.02
/* and points this close are one, as are planes. */
#define SAME_FRACTION 1e-3
/* Normals this close (the cosine) are one. */
#define SAME_COSINE (1 - 1e-8)
/* Only so many of the nearest patches can hide a piece or take in its points, which keeps the cost linear. */
enum { MAX_PATCHES_SEARCHED = 16, PATCH_POINTS = SF_POLYGON_DIRECTIONS + 1 };

typedef struct sf_contact_candidate {
  sf_piece piece;
  sf_manifold manifold;
} sf_contact_candidate;

/* The points that one object has along one normal: the deepest, and the outermost in each direction. */
typedef struct sf_patch {
  sf_object *object;
  vec3 normal;
  double level; /* of the first piece along the normal, from the mover's origin */
  sf_manifold_point points[PATCH_POINTS];
  vec3 advance;
  bool touches, is_wide;
} sf_patch;

typedef struct search {
  const sf_moving_shape *mover;
  const sf_substep *step;
  sf_world *world;
  sf_cored body;
  double margin; /* round its path, within which pieces get contacts */
} search;

static bool gives_way(const search *s, const sf_object *object) {
  return object->type == SF_DYNAMIC && object != s->mover->ground;
}

/* Kinematic colliders are already at the tick's end. */
static sf_pose pose_at_start(const search *s, const sf_object *object) {
  return object->type == SF_KINEMATIC ? sf_object_pose_between(object, s->step->fraction)
                                      : object->state.pose;
}

static sf_convex moved(sf_convex shape, const sf_pose *from, const sf_pose *to) {
  if (!pose_equal(from, to)) {
    quat turn = quat_multiply(to->rotation, quat_inverse(from->rotation));
    shape.origin = pose_to_world(to, pose_to_local(from, shape.origin));
    for (int i = 0; i < 3; i++) {
      shape.axes[i] = quat_rotate(turn, shape.axes[i]);
    }
  }
  return shape;
}

static sf_convex shape_at_start(const search *s, sf_piece piece) {
  const sf_object *object = piece.part->owner;
  sf_convex scratch = {.kind = BC_TRIANGLE};
  sf_pose start = pose_at_start(s, object);
  return moved(*sf_piece_shape(piece, &scratch), &object->state.pose, &start);
}

/* The mover's way through the step, as the object sees it. */
static vec3 way_past(const search *s, const sf_object *object) {
  vec3 velocity = object->type == SF_KINEMATIC ? sf_object_velocity_at(object, s->mover->shape->origin)
                                               : object->velocity;
  return vec_scale(vec_sub(s->mover->velocity, velocity), s->step->dt);
}

/* A kinematic collider's turn is in `way_past`: it may be far too big to allow for all round. */
static double turning_of(const search *s, const sf_object *object) {
  return object->type == SF_DYNAMIC ? sf_turning_travel(object, s->step->dt) : 0;
}

static double margin_for(const search *s, sf_object *object) {
  return s->margin + turning_of(s, object);
}

/* ---- Finding the pieces ---- */

typedef struct part_visit {
  sf_bounds bounds;
  void (*visit)(void *, sf_part *);
  void *context;
} part_visit;

static void visit_if_inside(void *context, sf_part *part) {
  const part_visit *v = context;
  if (bounds_touch(&v->bounds, &part->swept)) {
    v->visit(v->context, part);
  }
}

void sf_visit_parts_in(sf_world *world, sf_group group, uint32_t mask, sf_bounds bounds,
                       void (*visit)(void *, sf_part *), void *context) {
  sf_world_visit(world, SF_BIT(group), mask, &(bc_region){bounds, VEC_ZERO}, visit_if_inside,
                 &(part_visit){bounds, visit, context});
}

static void note_piece(void *context, sf_piece piece) {
  const search *s = context;
  const sf_query *query = &s->mover->query;
  sf_object *object = piece.part->owner;
  sf_convex shape = shape_at_start(s, piece);
  sf_manifold manifold;
  vec3 way = way_past(s, object);
  if (!sf_find_manifold(&s->body, way, margin_for(s, object), &shape, &manifold) ||
      (query->accepts != NULL && !query->accepts(query->context, object))) {
    return;
  }
  sf_contact_candidate *encounter = sf_array_push(&s->world->encounters);
  if (encounter != NULL) {
    *encounter = (sf_contact_candidate){piece, manifold};
  }
  s->world->out_of_memory |= encounter == NULL;
}

static void note_part(void *context, sf_part *part) {
  const search *s = context;
  sf_object *object = part->owner;
  if (!sf_objects_collide(s->mover->query.self, object) ||
      sf_dynamics_finds_first(object, s->mover->query.self)) {
    return;
  }
  sf_pose start = pose_at_start(s, object);
  sf_convex shape = moved(*s->mover->shape, &start, &object->state.pose);
  quat turn = quat_multiply(object->state.pose.rotation, quat_inverse(start.rotation));
  bc_region region = {bounds_grow(sf_convex_bounds(&shape), margin_for(s, object)),
                      quat_rotate(turn, way_past(s, object))};
  sf_bounds whole = bounds_sweep(region.bounds, region.delta);
  if (bounds_touch(&whole, &part->bounds)) {
    sf_part_visit(part, &region, note_piece, context);
  }
}

static int compare_encounters(const void *a, const void *b) {
  const sf_contact_candidate *first = a, *second = b;
  double difference = first->manifold.distance - second->manifold.distance;
  return difference != 0 ? (difference > 0) - (difference < 0)
                         : sf_compare_pieces(first->piece, second->piece);
}

static void find_encounters(search *s) {
  const sf_moving_shape *mover = s->mover;
  sf_bounds reach = bounds_sweep(bounds_grow(sf_convex_bounds(mover->shape), s->margin),
                                 vec_scale(mover->velocity, s->step->dt));
  s->world->encounters.count = 0;
  sf_visit_parts_in(s->world, SF_GROUP_STATIC, mover->query.mask, reach, note_part, s);
  sf_visit_parts_in(s->world, SF_GROUP_MOVING, mover->query.mask, bounds_grow(reach, mover->lookout),
                    note_part, s);
  sf_array_sort(&s->world->encounters, compare_encounters);
}

/* ---- Gathering their points into patches ---- */

static int count_searched(const search *s) {
  return s->world->patches.count < MAX_PATCHES_SEARCHED ? s->world->patches.count : MAX_PATCHES_SEARCHED;
}

/* A piece that lies wholly behind a nearer contact's plane can only be met along that plane's normal. That is
 * why a body does not trip on the seams of a floor, whether between triangles or between colliders. */
static const sf_patch *patch_hiding(const search *s, const sf_object *object, const sf_convex *piece) {
  for (const sf_patch *patch = s->world->patches.items;
       patch != NULL && patch < s->world->patches.items + count_searched(s); patch++) {
    if ((patch->object == object || (object->type == SF_STATIC && patch->object->type != SF_DYNAMIC)) &&
        sf_convex_reach(piece, patch->normal, s->mover->shape->origin) <=
            patch->level + SAME_FRACTION * s->mover->thickness) {
      return patch;
    }
  }
  return NULL;
}

static sf_patch *patch_for(const search *s, sf_object *object, const sf_convex *piece,
                           const sf_manifold *manifold, bool is_wide, sf_manifold_point first) {
  double level = sf_convex_reach(piece, manifold->normal, s->mover->shape->origin);
  for (int i = 0; i < count_searched(s); i++) {
    sf_patch *patch = &s->world->patches.items[i];
    if (patch->object == object && patch->is_wide == is_wide &&
        vec_dot(patch->normal, manifold->normal) > SAME_COSINE &&
        fabs(patch->level - level) <= SAME_FRACTION * s->mover->thickness) {
      return patch;
    }
  }
  sf_patch *patch = sf_array_push(&s->world->patches);
  s->world->out_of_memory |= patch == NULL;
  if (patch != NULL) {
    *patch = (sf_patch){object,
                        manifold->normal,
                        level,
                        .advance = manifold->advance,
                        .touches = manifold->touches,
                        .is_wide = is_wide};
    for (int i = 0; i < PATCH_POINTS; i++) {
      patch->points[i] = first;
    }
  }
  return patch;
}

static void widen(sf_patch *patch, const sf_manifold_point *points, int count, double tolerance) {
  vec3 directions[SF_POLYGON_DIRECTIONS];
  sf_directions_round(patch->normal, directions);
  for (const sf_manifold_point *point = points; point < points + count; point++) {
    for (int i = 0; i < SF_POLYGON_DIRECTIONS; i++) {
      if (vec_dot(vec_sub(point->point, patch->points[i].point), directions[i]) > 0) {
        patch->points[i] = *point;
      }
    }
    if (point->gap < patch->points[SF_POLYGON_DIRECTIONS].gap - tolerance) {
      patch->points[SF_POLYGON_DIRECTIONS] = *point;
    }
  }
}

static double least_gap(const sf_manifold_point *points, int count) {
  double least = HUGE_VAL;
  for (int i = 0; i < count; i++) {
    least = sf_min(least, points[i].gap);
  }
  return least;
}

static void add_to_patches(const search *s, const sf_contact_candidate *encounter) {
  sf_object *object = encounter->piece.part->owner;
  sf_convex piece = shape_at_start(s, encounter->piece);
  sf_manifold manifold = encounter->manifold;
  const sf_patch *hiding = patch_hiding(s, object, &piece);
  if (hiding != NULL) {
    manifold.normal = hiding->normal;
    manifold.advance = hiding->advance;
  }
  double tolerance = SAME_FRACTION * s->mover->thickness, near = NEAR_FRACTION * s->mover->thickness;
  double closing = -vec_dot(way_past(s, object), manifold.normal);
  bool may_tumble = closing + s->mover->stray + turning_of(s, object) > near;
  for (int is_wide = 0; is_wide <= may_tumble; is_wide++) {
    sf_manifold_point points[SF_MAX_MANIFOLD_POINTS];
    int count = sf_manifold_points(&s->body, &piece, &manifold, is_wide, points);
    /* Outlines miss the nearest point of two edges, and of what is curved. */
    if (hiding == NULL && !is_wide && least_gap(points, count) > manifold.gap + tolerance) {
      points[count++] = (sf_manifold_point){manifold.point, manifold.gap};
    }
    sf_patch *patch = count > 0 ? patch_for(s, object, &piece, &manifold, is_wide, points[0]) : NULL;
    if (patch != NULL) {
      widen(patch, points, count, tolerance);
    }
  }
}

/* ---- Handing them to Bullet ---- */

/* NULL if it stands still. */
static bc_rigid *rigid_for(const search *s, sf_object *object) {
  if (gives_way(s, object)) {
    return sf_dynamics_wake(sf_as_collider(object));
  }
  bc_motion motion = {pose_at_start(s, object), vec_add(object->velocity, object->state.surface_velocity),
                      object->angular_velocity};
  if (vec_is_zero(motion.velocity) && vec_is_zero(motion.angular_velocity)) {
    return NULL;
  }
  bc_rigid *stand_in = bc_dynamics_add_temporary(s->world->dynamics, 0, &motion);
  s->world->out_of_memory |= stand_in == NULL;
  return stand_in;
}

static int list_points(const search *s, const sf_patch *patch, bc_contact_point *listed) {
  int count = 0;
  for (const sf_manifold_point *point = patch->points; point < patch->points + PATCH_POINTS; point++) {
    bool is_known = false;
    for (int i = 0; i < count; i++) {
      is_known |=
          vec_largest(vec_sub(listed[i].on_other, point->point)) <= SAME_FRACTION * s->mover->thickness;
    }
    if (!is_known) {
      vec3 on_body = vec_add_scaled(vec_sub(point->point, vec_flatten(patch->advance, patch->normal)),
                                    patch->normal, point->gap);
      double gap = point->gap - (gives_way(s, patch->object) ? 0 : s->mover->wall_margin);
      listed[count++] =
          (bc_contact_point){on_body, point->point, s->mover->keeps_overlap ? sf_max(gap, 0) : gap};
    }
  }
  return count;
}

/* Closing the gap first would use up the speed that a body is to bounce with, so it turns back a little
 * early. */
static void bounce_now(bc_contact_point *points, int count, double closing) {
  for (int i = 0; i < count; i++) {
    points[i].gap = points[i].gap < closing ? sf_min(points[i].gap, 0) : points[i].gap;
  }
}

static void hand_over(const search *s, const sf_patch *patch) {
  const sf_moving_shape *mover = s->mover;
  const sf_collider *other = sf_as_collider(patch->object);
  const sf_manifold_point *deepest = &patch->points[SF_POLYGON_DIRECTIONS];
  vec3 way = way_past(s, patch->object);
  double closing = -vec_dot(way, patch->normal), gap = sf_max(deepest->gap, 0);
  bool strikes = patch->touches && closing > gap;
  bc_contact_point points[PATCH_POINTS];
  bc_contact contact = {.body = mover->rigid,
                        .other = rigid_for(s, patch->object),
                        .other_id = patch->object->id,
                        .normal = patch->normal,
                        .friction = mover->friction * other->friction,
                        .points = points,
                        .point_count = list_points(s, patch, points)};
  bool is_elastic = mover->query.self->type == SF_DYNAMIC || gives_way(s, patch->object);
  contact.restitution = strikes && is_elastic ? mover->restitution * other->restitution : 0;
  if (contact.restitution > 0) {
    bounce_now(points, contact.point_count, closing);
  }
  s->world->out_of_memory |= !bc_dynamics_add_contact(s->world->dynamics, &contact);
  if (strikes && mover->on_strike != NULL && gives_way(s, patch->object)) {
    sf_hit hit = {{patch->object->parts, SF_NO_TRIANGLE},
                  gap / closing,
                  {.normal = patch->normal, .point = deepest->point}};
    mover->on_strike(mover, s->step, &hit, way);
  }
}

void sf_add_contacts(const sf_moving_shape *mover, const sf_substep *step) {
  sf_world *world = mover->query.world;
  double fall = vec_length(world->gravity) * step->dt * step->dt;
  search s = {mover, step, world, sf_with_core(mover->shape, mover->thickness),
              NEAR_FRACTION * mover->thickness + mover->stray + fall};
  find_encounters(&s);
  world->patches.count = 0;
  for (int i = 0; i < world->encounters.count; i++) {
    add_to_patches(&s, &world->encounters.items[i]);
  }
  for (int i = 0; i < world->patches.count; i++) {
    hand_over(&s, &world->patches.items[i]);
  }
}
