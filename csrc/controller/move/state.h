/* The structs of a move that is under way. */
#ifndef SF_CONTROLLER_MOVE_STATE_H
#define SF_CONTROLLER_MOVE_STATE_H

#include "controller/queries.h"

/* A move that needs more sweeps, or meets more obstacles, stops where it has got to. */
enum { SF_MAX_SWEEPS = 32, SF_MAX_OBSTACLES = 12 };

typedef struct sf_obstacle {
  sf_hit hit;      /* its fraction is of the whole move */
  vec3 foot;       /* where the body was */
  bool is_floor;   /* the body landed on it or walked up it, so it does not block the move */
  bool is_brushed; /* it is an edge that moves the body aside, and does not deflect it; see brush.c */
  bool is_passed;  /* the body has gone far enough aside to pass that edge */
} sf_obstacle;

/* A move goes through these in order, and may end in any of them. */
typedef enum sf_move_stage {
  SF_MOVE_IN_AIR, /* it has not been on the ground */
  SF_MOVE_WALKED, /* it started on the ground or landed; it may have walked off an edge since */
  SF_MOVE_HELD,   /* its walk would only have slipped off a steep face, and was undone */
} sf_move_stage;

typedef struct sf_move {
  const sf_body_query *query;
  sf_hit_list *scratch;
  vec3 requested; /* the displacement */
  vec3 lead;      /* the part of it that comes from the start velocity, or zero if there is none */
  bool climbs_steep, deflects;

  sf_move_stage stage;
  double remaining; /* the fraction of the requested displacement that is still to go */
  sf_stance stance;
  vec3 floor;         /* the normal of the plane that a walk follows */
  double step_offset; /* the height added by stepping and snapping */
  double
      exit_climb; /* once it has walked off: the height that it gains for each unit of horizontal distance */
  double air_fraction; /* once it has walked off: the fraction of the move for which it has been falling */
  bool has_stepped;    /* in its last walk */
  bool has_landed;     /* it began in the air, and walks for the rest of the move */
  int obstacle_count, waypoint_count;
  sf_obstacle obstacles[SF_MAX_OBSTACLES];
  vec3 waypoints[SF_MAX_SWEEPS]; /* the corners of its path, for sensors */
} sf_move;

/* How the body came to the place where ground is looked for. */
typedef struct sf_approach {
  vec3 motion;
  const sf_surface *step_base; /* NULL if it comes from the air */
} sf_approach;

#endif
