/* The last guard against tunnelling. Contacts are found for the motion before the solve, and treat a turn as
 * a straight line. So the motion that the solver gives is swept, turn and all, against everything that is not
 * dynamic, and is cut short before the body goes deep into any of it. */
#ifndef SF_DYNAMICS_SWEEP_H
#define SF_DYNAMICS_SWEEP_H

#include "dynamics/state.h"

/* A steady motion through one substep. The turn is about the moving position. */
typedef struct sf_course {
  sf_pose start;
  vec3 shift, turn;
} sf_course;

sf_pose sf_course_at(const sf_course *course, double fraction);

/* Cuts short the course of a dynamic collider's centre of mass, if it must. Returns the fraction that it
 * keeps of its own motion. A mover that it meets takes it along for the rest of the substep. */
double sf_guard_course(sf_collider *collider, const sf_substep *step, sf_course *course);

/* Whether it can go along a course without going deep into the level. Movers are not looked at. */
bool sf_is_course_clear(sf_collider *collider, const sf_course *course);

/* Whether a shape, which is fixed to the course's start, stays further than `gap` from a piece along a
 * normal.
 */
bool sf_stays_clear(const sf_convex *shape, const sf_course *course, const sf_convex *piece, vec3 normal,
                    double gap);

#endif
