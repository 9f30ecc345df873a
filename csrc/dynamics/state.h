/* The structs and tolerances that the files of this folder share. */
#ifndef SF_DYNAMICS_STATE_H
#define SF_DYNAMICS_STATE_H

#include "dynamics/solver.h"
#include "world/collider.h"

/* These are fractions of a body's thickness or radius. Within the first, another body is a neighbour: it may
 * be woken or hit in this substep. */
#define SF_NEIGHBOUR_FRACTION 0.25
/* The collision margin. Pieces this near get a contact, whether or not the body is moving toward them.
 * The core that GJK measures from lies this far inside the body. */
#define SF_CONTACT_MARGIN_FRACTION (20 * SF_DETAIL_FRACTION)

/* A body touches a piece when it is within this. */
#define SF_MANIFOLD_TOUCH_FRACTION (SF_DETAIL_FRACTION / 10)
/* It slides onto a face that stands no more than this above its own. */
#define SF_LIP_FRACTION (5 * SF_DETAIL_FRACTION)

/* How a body's convex shape meets one piece in a substep. */
typedef struct sf_manifold {
  vec3 normal;      /* from the piece to the body */
  vec3 advance;     /* the body's displacement to where it touches, or passes nearest */
  vec3 point;       /* on the piece */
  double gap;       /* along the normal, at the start */
  double point_gap; /* the same, at that point: the body may reach lower beside the piece */
  double distance;  /* from the core, at the start */
  bool touches;
  bool is_of_boxes; /* it then has no `point` */
} sf_manifold;

typedef struct sf_manifold_point {
  vec3 point; /* on the piece */
  double gap; /* at the start */
} sf_manifold_point;

/* One step of the solver. A long tick has several. */
typedef struct sf_substep {
  double dt;
  double start_fraction; /* how much of the tick has passed before it */
} sf_substep;

/* Working memory for finding contacts. It is reused, so that a warm tick allocates nothing. */
typedef struct sf_contact_scratch {
  SF_ARRAY(struct sf_contact_candidate) candidates;
  SF_ARRAY(struct sf_patch) patches;
  sf_collider *first_awake; /* a stack of the awake colliders that still need their contacts */
} sf_contact_scratch;

#endif
