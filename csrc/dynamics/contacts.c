#include "dynamics/contacts.h"

#include "dynamics/bodies.h"
#include "dynamics/manifold.h"

/* Points, or planes, that are closer than this fraction of the shape's thickness are merged. */
#define MERGE_FRACTION SF_DETAIL_FRACTION
/* So are normals that are this close (the cosine). */
#define MERGE_COSINE (1 - 1e-8)
/* Only so many of the nearest patches can hide a piece or take in its points, which keeps the cost linear. */
enum { MAX_PATCHES_SEARCHED = 16, PATCH_POINTS = SF_POLYGON_DIRECTIONS + 1 };

/* A piece that the shape may touch in this substep. */
typedef struct sf_contact_candidate {
  sf_piece piece;
  sf_manifold manifold;
} sf_contact_candidate;

/* A contact patch: the points where one object touches along one normal. It keeps the outermost point in each
 * direction, and then the deepest. */
typedef struct sf_patch {
  sf_object *object;
  vec3 normal;
  double plane_offset; /* of the first piece's plane along the normal, from the shape's origin */
  sf_manifold_point points[PATCH_POINTS];
  vec3 advance;
  bool touches, is_wide;
} sf_patch;

typedef struct contact_search {
  const sf_moving_shape *moving;
  const sf_substep *step;
  sf_world *world;
  sf_contact_scratch *scratch;
  sf_cored_shape body;
  double margin; /* around its path, within which pieces get contacts */
} contact_search;

static bool is_movable(const contact_search *s, const sf_object *object) {
  return object->type == SF_DYNAMIC && object != s->moving->ground;
}

/* Kinematic colliders are already at the tick's end. */
static sf_pose pose_at_start(const contact_search *s, const sf_object *object) {
  return object->type == SF_KINEMATIC ? sf_object_pose_between(object, s->step->start_fraction)
                                      : object->state.pose;
}

static sf_convex transformed(sf_convex shape, const sf_pose *from, const sf_pose *to) {
  if (!pose_equal(from, to)) {
    quat turn = quat_multiply(to->rotation, quat_inverse(from->rotation));
    shape.origin = pose_move_point(from, to, shape.origin);
    for (int i = 0; i < 3; i++) {
      shape.axes[i] = quat_rotate(turn, shape.axes[i]);
    }
  }
  return shape;
}

static sf_convex shape_at_start(const contact_search *s, sf_piece piece) {
  const sf_object *object = piece.part->owner;
  sf_convex scratch = {.kind = BC_TRIANGLE};
  sf_pose start = pose_at_start(s, object);
  return transformed(*sf_piece_shape(piece, &scratch), &object->state.pose, &start);
}

/* The shape's displacement in this substep, relative to the object. */
static vec3 relative_displacement(const contact_search *s, const sf_object *object) {
  vec3 velocity = object->type == SF_KINEMATIC ? sf_object_velocity_at(object, s->moving->shape->origin)
                                               : object->velocity;
  return vec_scale(vec_sub(s->moving->velocity, velocity), s->step->dt);
}

/* A kinematic collider's rotation is part of the relative displacement. As a margin, it could be far too
 * large. */
static double turning_of(const contact_search *s, const sf_object *object) {
  return object->type == SF_DYNAMIC ? sf_turning_travel(object, s->step->dt) : 0;
}

static double margin_for(const contact_search *s, sf_object *object) {
  return s->margin + turning_of(s, object);
}

/* ---- Finding the pieces ---- */

static void add_candidate(void *context, sf_piece piece) {
  const contact_search *s = context;
  const sf_query *query = &s->moving->query;
  sf_object *object = piece.part->owner;
  sf_convex shape = shape_at_start(s, piece);
  sf_manifold manifold;
  vec3 displacement = relative_displacement(s, object);
  if (!sf_find_manifold(&s->body, displacement, margin_for(s, object), &shape, &manifold) ||
      (query->accepts != NULL && !query->accepts(query->context, object))) {
    return;
  }
  sf_contact_candidate *candidate = sf_array_push(&s->scratch->candidates);
  if (candidate != NULL) {
    *candidate = (sf_contact_candidate){piece, manifold};
  }
  s->world->out_of_memory |= candidate == NULL;
}

/* Each pair of dynamic colliders gets its contacts once. The faster of the two looks further, so it is the
 * one to find the other. */
static bool finds_pair_itself(const sf_object *other, const sf_object *object) {
  if (other->type != SF_DYNAMIC || object->type != SF_DYNAMIC) {
    return false;
  }
  const sf_collider *first = (const sf_collider *)other, *second = (const sf_collider *)object;
  return first->substep.travel > second->substep.travel ||
         (first->substep.travel == second->substep.travel && first->substep.has_contacts);
}

static void add_candidates_of_part(void *context, sf_part *part) {
  const contact_search *s = context;
  sf_object *object = part->owner;
  if (!sf_objects_collide(s->moving->query.self, object) ||
      finds_pair_itself(object, s->moving->query.self)) {
    return;
  }
  sf_pose start = pose_at_start(s, object);
  sf_convex shape = transformed(*s->moving->shape, &start, &object->state.pose);
  quat turn = quat_multiply(object->state.pose.rotation, quat_inverse(start.rotation));
  bc_region region = {bounds_grow(sf_convex_bounds(&shape), margin_for(s, object)),
                      quat_rotate(turn, relative_displacement(s, object))};
  sf_bounds whole = bounds_sweep(region.bounds, region.delta);
  if (bounds_touch(&whole, &part->bounds)) {
    sf_part_visit(part, &region, add_candidate, context);
  }
}

static int compare_candidates(const void *a, const void *b) {
  const sf_contact_candidate *first = a, *second = b;
  double difference = first->manifold.distance - second->manifold.distance;
  return difference != 0 ? (difference > 0) - (difference < 0)
                         : sf_compare_pieces(first->piece, second->piece);
}

static void find_candidates(contact_search *s) {
  const sf_moving_shape *moving = s->moving;
  sf_bounds reach = bounds_sweep(bounds_grow(sf_convex_bounds(moving->shape), s->margin),
                                 vec_scale(moving->velocity, s->step->dt));
  s->scratch->candidates.count = 0;
  sf_world_visit_exactly(s->world, SF_GROUP_STATIC, moving->query.mask, reach, add_candidates_of_part, s);
  sf_world_visit_exactly(s->world, SF_GROUP_MOVING, moving->query.mask,
                         bounds_grow(reach, moving->search_distance), add_candidates_of_part, s);
  sf_array_sort(&s->scratch->candidates, compare_candidates);
}

/* ---- Gathering their points into patches ---- */

static int count_searched(const contact_search *s) {
  return s->scratch->patches.count < MAX_PATCHES_SEARCHED ? s->scratch->patches.count : MAX_PATCHES_SEARCHED;
}

/* A piece that lies wholly behind a nearer contact's plane can only be met along that plane's normal. That is
 * why a body does not trip on the seams of a floor, whether between triangles or between colliders. */
static const sf_patch *patch_hiding(const contact_search *s, const sf_object *object,
                                    const sf_convex *piece) {
  for (const sf_patch *patch = s->scratch->patches.items;
       patch != NULL && patch < s->scratch->patches.items + count_searched(s); patch++) {
    if ((patch->object == object || (object->type == SF_STATIC && patch->object->type != SF_DYNAMIC)) &&
        sf_convex_reach(piece, patch->normal, s->moving->shape->origin) <=
            patch->plane_offset + MERGE_FRACTION * s->moving->thickness) {
      return patch;
    }
  }
  return NULL;
}

static sf_patch *patch_for(const contact_search *s, sf_object *object, const sf_convex *piece,
                           const sf_manifold *manifold, bool is_wide, sf_manifold_point first) {
  double plane_offset = sf_convex_reach(piece, manifold->normal, s->moving->shape->origin);
  for (int i = 0; i < count_searched(s); i++) {
    sf_patch *patch = &s->scratch->patches.items[i];
    if (patch->object == object && patch->is_wide == is_wide &&
        vec_dot(patch->normal, manifold->normal) > MERGE_COSINE &&
        fabs(patch->plane_offset - plane_offset) <= MERGE_FRACTION * s->moving->thickness) {
      return patch;
    }
  }
  sf_patch *patch = sf_array_push(&s->scratch->patches);
  s->world->out_of_memory |= patch == NULL;
  if (patch != NULL) {
    *patch = (sf_patch){object,
                        manifold->normal,
                        plane_offset,
                        .advance = manifold->advance,
                        .touches = manifold->touches,
                        .is_wide = is_wide};
    for (int i = 0; i < PATCH_POINTS; i++) {
      patch->points[i] = first;
    }
  }
  return patch;
}

static void add_points_to_patch(sf_patch *patch, const sf_manifold_point *points, int count,
                                double tolerance) {
  vec3 directions[SF_POLYGON_DIRECTIONS];
  sf_directions_around(patch->normal, directions);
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

static void add_to_patches(const contact_search *s, const sf_contact_candidate *candidate) {
  sf_object *object = candidate->piece.part->owner;
  sf_convex piece = shape_at_start(s, candidate->piece);
  sf_manifold manifold = candidate->manifold;
  const sf_patch *hiding = patch_hiding(s, object, &piece);
  if (hiding != NULL) {
    manifold.normal = hiding->normal;
    manifold.advance = hiding->advance;
  }
  double tolerance = MERGE_FRACTION * s->moving->thickness,
         near = SF_CONTACT_MARGIN_FRACTION * s->moving->thickness;
  double closing = -vec_dot(relative_displacement(s, object), manifold.normal);
  bool may_tumble = closing + s->moving->deviation + turning_of(s, object) > near;
  for (int is_wide = 0; is_wide <= may_tumble; is_wide++) {
    sf_manifold_point points[SF_MAX_MANIFOLD_POINTS];
    int count = sf_manifold_points(&s->body, &piece, &manifold, is_wide, points);
    /* Supporting faces miss the nearest point of two crossing edges, and of a curved shape. */
    if (hiding == NULL && !is_wide && least_gap(points, count) > manifold.gap + tolerance) {
      points[count++] = (sf_manifold_point){manifold.point, manifold.gap};
    }
    sf_patch *patch = count > 0 ? patch_for(s, object, &piece, &manifold, is_wide, points[0]) : NULL;
    if (patch != NULL) {
      add_points_to_patch(patch, points, count, tolerance);
    }
  }
}

/* ---- Handing them to Bullet ---- */

static bc_rigid *wake_for_this_substep(const contact_search *s, sf_collider *collider) {
  if (collider->rigid != NULL && !sf_is_awake(collider)) {
    bc_rigid_wake(collider->rigid);
    collider->substep.next_awake = s->scratch->first_awake;
    s->scratch->first_awake = collider;
  }
  return collider->rigid;
}

/* The body that represents an object in the solver, or NULL if the object stands still. */
static bc_rigid *rigid_for(const contact_search *s, sf_object *object) {
  if (is_movable(s, object)) {
    return wake_for_this_substep(s, sf_as_collider(object));
  }
  bc_motion motion = {pose_at_start(s, object), vec_add(object->velocity, object->state.surface_velocity),
                      object->angular_velocity};
  if (vec_is_zero(motion.velocity) && vec_is_zero(motion.angular_velocity)) {
    return NULL;
  }
  bc_rigid *temporary = bc_dynamics_add_temporary(s->world->dynamics, 0, &motion);
  s->world->out_of_memory |= temporary == NULL;
  return temporary;
}

static int list_points(const contact_search *s, const sf_patch *patch, bc_contact_point *listed) {
  int count = 0;
  for (const sf_manifold_point *point = patch->points; point < patch->points + PATCH_POINTS; point++) {
    bool is_known = false;
    for (int i = 0; i < count; i++) {
      is_known |=
          vec_largest(vec_sub(listed[i].on_other, point->point)) <= MERGE_FRACTION * s->moving->thickness;
    }
    if (!is_known) {
      vec3 on_body = vec_add_scaled(vec_sub(point->point, vec_flatten(patch->advance, patch->normal)),
                                    patch->normal, point->gap);
      double gap = point->gap - (is_movable(s, patch->object) ? 0 : s->moving->wall_margin);
      listed[count++] =
          (bc_contact_point){on_body, point->point, s->moving->keeps_overlap ? sf_max(gap, 0) : gap};
    }
  }
  return count;
}

/* Closing the gap first would use up the speed that the body needs for its bounce, so it bounces a little
 * early. */
static void bounce_now(bc_contact_point *points, int count, double closing) {
  for (int i = 0; i < count; i++) {
    points[i].gap = points[i].gap < closing ? sf_min(points[i].gap, 0) : points[i].gap;
  }
}

static void add_to_solver(const contact_search *s, const sf_patch *patch) {
  const sf_moving_shape *moving = s->moving;
  const sf_collider *other = sf_as_collider(patch->object);
  const sf_manifold_point *deepest = &patch->points[SF_POLYGON_DIRECTIONS];
  vec3 displacement = relative_displacement(s, patch->object);
  double closing = -vec_dot(displacement, patch->normal), gap = sf_max(deepest->gap, 0);
  bool strikes = patch->touches && closing > gap;
  bc_contact_point points[PATCH_POINTS];
  bc_contact contact = {.body = moving->rigid,
                        .other = rigid_for(s, patch->object),
                        .other_id = patch->object->id,
                        .normal = patch->normal,
                        .friction = moving->friction * other->friction,
                        .points = points,
                        .point_count = list_points(s, patch, points)};
  bool is_elastic = moving->query.self->type == SF_DYNAMIC || is_movable(s, patch->object);
  contact.restitution = strikes && is_elastic ? moving->restitution * other->restitution : 0;
  if (contact.restitution > 0) {
    bounce_now(points, contact.point_count, closing);
  }
  s->world->out_of_memory |= !bc_dynamics_add_contact(s->world->dynamics, &contact);
  if (strikes && moving->on_strike != NULL && is_movable(s, patch->object)) {
    sf_hit hit = {{patch->object->parts, SF_NO_TRIANGLE},
                  gap / closing,
                  {.normal = patch->normal, .point = deepest->point}};
    moving->on_strike(moving, s->step, &hit, displacement);
  }
}

void sf_add_contacts(const sf_moving_shape *moving, const sf_substep *step, sf_contact_scratch *scratch) {
  sf_world *world = moving->query.world;
  double fall = vec_length(world->gravity) * step->dt * step->dt;
  contact_search s = {moving,
                      step,
                      world,
                      scratch,
                      sf_with_core(moving->shape, moving->thickness),
                      SF_CONTACT_MARGIN_FRACTION * moving->thickness + moving->deviation + fall};
  find_candidates(&s);
  scratch->patches.count = 0;
  for (int i = 0; i < scratch->candidates.count; i++) {
    add_to_patches(&s, &scratch->candidates.items[i]);
  }
  for (int i = 0; i < scratch->patches.count; i++) {
    add_to_solver(&s, &scratch->patches.items[i]);
  }
}
