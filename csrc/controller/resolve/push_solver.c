/* Each pusher is swept against in its own frame, from where the body would be had it moved along. That
 * finds the side that the body is on however thin and fast the pusher is. Every hit adds a plane, and
 * the planes are solved together until a position meets nothing new. */
#include "controller/resolve/push_solver.h"

#include "controller/commit.h"
#include "controller/move/planes.h"
#include "controller/move/slide.h"
#include "controller/resolve/recover.h"

enum { MAX_STEPS = 4 };

typedef struct solver {
  sf_shove *shove;
  int steps;
  sf_planes planes; /* on the shift from the shove's foot */
  vec3 shift;
  double deepest; /* the furthest that any pusher's plane reaches past the foot */
  const sf_object *pusher;
  vec3 push_normal;
} solver;

/* Takes a point that keeps its place on an object from one pose of it to another. */
static vec3 move_with(const sf_pose *from, const sf_pose *to, vec3 point) {
  return pose_equal(from, to) ? point : pose_to_world(to, pose_to_local(from, point));
}

/* A turn that tilts the body in the pusher's frame can leave an overlap that no sweep sees. */
static bool meets(const sf_shove *shove, sf_object *pusher, const sf_convex *body, vec3 from, vec3 delta,
                  sf_hit *hit) {
  sf_probe probe = *shove->blockers;
  probe.passes = NULL;
  probe.query.context = &probe;
  probe.query.only = pusher;
  if (sf_sweep(&probe.query, body, from, delta, hit)) {
    return true;
  }
  hit->piece.part = NULL;
  sf_visit_touching(&probe.query, body, vec_add(from, delta), -probe.tolerance / 2, sf_keep_nearest, hit);
  hit->fraction = 1;
  return hit->piece.part != NULL;
}

/* The colliders are already at the tick's end, so it is the body that is taken there. */
static void add_pusher_plane(solver *s, sf_object *pusher) {
  const sf_shove *shove = s->shove;
  const sf_probe *probe = shove->blockers;
  const sf_pose *now = &pusher->state.pose;
  sf_pose before = sf_object_pose_between(pusher, shove->from_fraction);
  sf_pose after = sf_object_pose_between(pusher, shove->to_fraction);
  quat ahead =
      shove->to_fraction < 1 ? quat_multiply(now->rotation, quat_inverse(after.rotation)) : QUAT_IDENTITY;
  sf_convex body = *probe->body;
  body.radius -= sf_allowed_depth(probe->c, pusher);
  for (int i = 0; i < 3; i++) {
    body.axes[i] = quat_rotate(ahead, body.axes[i]);
  }
  vec3 centre = sf_probe_centre(probe, shove->foot);
  vec3 from =
      shove->carried != NULL ? sf_probe_centre(probe, *shove->carried) : move_with(&before, now, centre);
  vec3 delta = vec_sub(move_with(&after, now, vec_add(centre, s->shift)), from);
  sf_hit hit;
  if (!meets(shove, pusher, &body, from, delta, &hit)) {
    return;
  }
  if (probe->c->is_traced) {
    sf_probe_trace(probe, SF_PHASE_PUSH, vec_sub(from, probe->c->to_centre), delta, &hit);
  }
  vec3 normal = quat_rotate(quat_inverse(ahead), hit.at.normal);
  vec3 touching = move_with(now, &after, vec_add_scaled(from, delta, hit.fraction));
  double offset = vec_dot(normal, vec_sub(touching, centre)) - hit.at.gap;
  sf_planes_add(&s->planes, normal, offset);
  if (s->pusher == NULL || offset > s->deepest) {
    s->deepest = offset;
    s->pusher = pusher;
    s->push_normal = normal;
  }
  hit.fraction = shove->from_fraction + hit.fraction * (shove->to_fraction - shove->from_fraction);
  sf_contact contact =
      sf_contact_from(&hit, vec_scale(delta, 1 / (shove->to_fraction - shove->from_fraction)), false);
  sf_report_contact(probe->c, &contact);
}

/* A body that is pushed or carried along the ground takes the steps that it could walk up. The planes so far
 * were for the lower foot, so they are dropped. */
static bool step_over(solver *s, const sf_hit *hit) {
  sf_shove *shove = s->shove;
  const sf_probe *probe = shove->blockers;
  bool is_level = fabs(vec_dot(s->shift, probe->up)) < vec_length(vec_flatten(s->shift, probe->up));
  if (s->steps == MAX_STEPS || !is_level || !sf_is_grounded(probe->c) ||
      sf_probe_is_gentle(probe, hit->at.normal)) {
    return false;
  }
  sf_slide slide = {.probe = probe, .stance.foot = vec_add_scaled(shove->foot, s->shift, hit->fraction)};
  sf_surface step_base = probe->c->state.ground.step_base;
  sf_hit ceiling;
  if (!sf_step_up(&slide, hit, &step_base) ||
      sf_probe_sweep(probe, SF_PHASE_STEP, shove->foot, vec_scale(probe->up, slide.step_offset), &ceiling)) {
    return false;
  }
  s->steps++;
  s->planes.count = 0;
  shove->foot = vec_add_scaled(shove->foot, probe->up, slide.step_offset);
  return true;
}

/* Returns the part of the shift that is free, and adds the plane that ends it. */
static vec3 add_blocker_plane(solver *s) {
  const sf_probe *probe = s->shove->blockers;
  sf_hit hit;
  do {
    if (!sf_probe_sweep(probe, s->shove->phase, s->shove->foot, s->shift, &hit)) {
      return s->shift;
    }
  } while (step_over(s, &hit));
  vec3 free_shift = vec_scale(s->shift, hit.fraction);
  sf_planes_add(&s->planes, hit.at.normal, vec_dot(hit.at.normal, free_shift));
  sf_contact contact = sf_contact_from(&hit, s->shift, false);
  sf_report_contact(probe->c, &contact);
  return free_shift;
}

bool sf_shove_solve(sf_shove *shove) {
  const sf_probe *probe = shove->blockers;
  vec3 wish = vec_sub(shove->goal, shove->foot), reached = VEC_ZERO;
  solver s = {.shove = shove, .shift = wish};
  bool is_solved = false, has_room = true;
  while (has_room && !is_solved) {
    reached = add_blocker_plane(&s);
    int known = s.planes.count;
    for (int i = 0; i < shove->pusher_count; i++) {
      add_pusher_plane(&s, sf_world_find(probe->query.world, shove->pushers[i]));
    }
    is_solved = s.planes.count == known && vec_equal(reached, s.shift);
    has_room = s.planes.count < SF_MAX_PLANES &&
               sf_planes_solve(&s.planes, wish, sf_refine_tolerance(probe->body, shove->foot), &s.shift) &&
               vec_length(s.shift) <=
                   vec_length(wish) + SF_MAX_SQUEEZE_RATIO * sf_max(s.deepest, 0) + probe->tolerance;
  }
  shove->foot = vec_add(shove->foot, reached);
  probe->c->stepping.was_pushed |= s.planes.count > 0 || s.pusher != NULL;
  /* Only the end of a dynamic collider's way is known. Recovery finds out whether there is room there. */
  if (!is_solved && s.pusher != NULL && s.pusher->type != SF_DYNAMIC) {
    sf_crush(probe->c, s.pusher, s.push_normal);
    return false;
  }
  return true;
}
