/* A round body that keeps only a part of the climb cannot leave at once, since the edge is still in its way.
 * It rolls on, and the climb of its contact gets less. It leaves when that has come down to the climb that it
 * keeps. */
#include "controller/move/lip.h"

#include "controller/move/edges.h"
#include "controller/move/ground.h"

/* The part that is kept of the climb of the face that the body stands on, or has rolled off. */
static double kept_climb(const sf_run *run, const sf_ground *ground) {
  sf_hit face;
  bool is_found = sf_find_face_beside(run->query, ground->contact, SF_DOWNHILL, &face) ||
                  sf_find_face_beside(run->query, ground->contact, SF_UPHILL, &face);
  return run->request->launch * sf_climb_on(run, is_found ? face.at.normal : ground->normal);
}

/* A steep contact is the edge of a stair or of something low, and no ramp. */
static double present_climb(const sf_run *run, const sf_ground *ground) {
  return sf_is_gentle(run->query, ground->contact.normal) ? sf_climb_on(run, ground->contact.normal) : 0;
}

double sf_exit_climb(const sf_run *run, const sf_ground *ground) {
  double climb = present_climb(run, ground);
  return climb > SF_LEVEL_CLIMB ? sf_clamp(kept_climb(run, ground), 0, climb + SF_LEVEL_CLIMB) : 0;
}

/* Gravity holds a slow body on the edge, if it pulls harder than the path round that edge needs. */
static bool is_fast_enough(const sf_run *run, vec3 normal, vec3 across_edge) {
  const sf_request *request = run->request;
  vec3 up = run->query->up;
  double speed = vec_dot(sf_follow_plane(vec_flatten(request->end_velocity, up), normal, up), across_edge);
  return speed > 0 && speed * speed > -vec_dot(request->acceleration, normal) * run->query->body->radius;
}

bool sf_passes_lip(const sf_run *run, const sf_ground *before, const sf_ground *after) {
  const sf_body_query *query = run->query;
  double climb = present_climb(run, before), later_climb = sf_climb_on(run, after->contact.normal);
  if (run->request->launch == 0 || climb <= SF_LEVEL_CLIMB || later_climb >= climb - SF_PARALLEL_SINE) {
    return false;
  }
  vec3 turn = vec_sub(after->contact.normal, before->contact.normal);
  if (!is_fast_enough(run, before->contact.normal, vec_unit(turn)) ||
      sf_has_ground_beyond(query, after->contact.point, vec_unit(vec_flatten(turn, query->up)))) {
    return false;
  }
  double threshold = kept_climb(run, before) - SF_LEVEL_CLIMB;
  /* A body whose climb is already below the threshold may be part way over the lip. But if it still climbs
   * and its contact gets steeper, it is only going round the side of something. */
  bool is_going_over = climb >= threshold || later_climb <= 0 || vec_dot(turn, query->up) > 0;
  return threshold > 0 && later_climb < threshold && is_going_over;
}
