/* Sliding: along the ground (walk.c), over steps (step.c) and through the air (fly.c). */
#ifndef SF_CONTROLLER_MOVE_SLIDE_H
#define SF_CONTROLLER_MOVE_SLIDE_H

#include "controller/move/ground.h"

/* When a move runs out of sweeps, or meets more planes than this, it stays where it has got to. */
enum { SF_MAX_SWEEPS = 32, SF_MAX_OBSTACLES = 12 };

typedef struct sf_obstacle {
  sf_hit hit;    /* its fraction is of the whole move */
  bool is_floor; /* it was landed on or walked up, and holds nothing back */
} sf_obstacle;

/* A move under way. */
typedef struct sf_slide {
  const sf_probe *probe;
  vec3 wish;
  bool climbs_steep;
  double fraction; /* of the wish that is still to go */
  sf_stance stance;
  vec3 floor;         /* the normal of the plane that a walk follows */
  double step_offset; /* the height added by stepping and snapping */
  bool is_held;       /* a walk that could only have slipped has stayed where it was */
  int obstacle_count, waypoint_count;
  sf_obstacle obstacles[SF_MAX_OBSTACLES];
  vec3 waypoints[SF_MAX_SWEEPS];
} sf_slide;

/* Spends the level part of what is left along the stance's ground, stepping and snapping. */
void sf_walk(sf_slide *slide);
/* Spends the wish in the air, until it lands. */
void sf_fly(sf_slide *slide);
/* Falls straight down after a walk. Sliding would add to a level distance that is already spent. */
void sf_drop(sf_slide *slide, double depth);

/* What the obstacles met so far leave of a motion. A velocity may follow an obstacle that is retreating. */
vec3 sf_clip_on_ground(const sf_slide *slide, vec3 level, bool is_velocity);
vec3 sf_clip_in_air(const sf_slide *slide, vec3 motion, bool is_velocity);

/* Lifts the body so that it clears what a walk has hit, if that is a step, and moves `step_base` onto it. */
bool sf_step_up(sf_slide *slide, const sf_hit *hit, sf_surface *step_base);

/* Sweeps, and moves the stance's foot as far as it gets. */
bool sf_slide_advance(sf_slide *slide, vec3 delta, sf_hit *hit);
bool sf_slide_has_met(const sf_slide *slide, const sf_hit *hit, bool is_floor);
/* False if the move can go no further: there is no room for another, or it is an old one met again. */
bool sf_slide_add_obstacle(sf_slide *slide, const sf_hit *hit, bool is_floor);
/* The least that a motion may have along an obstacle's normal: zero, or less if it is retreating. */
double sf_slide_retreat(const sf_slide *slide, const sf_hit *hit);

#endif
