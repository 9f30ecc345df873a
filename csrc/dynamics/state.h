/* The structs and tolerances that the files of this folder share. */
#ifndef SF_DYNAMICS_STATE_H
#define SF_DYNAMICS_STATE_H

#include "world/collider.h"

/* These are fractions of a body's thickness or radius. Within the first, another body is a neighbour: it may
 * be woken or hit in this substep. */
#define SF_NEIGHBOUR_FRACTION 0.25
/* The collision margin. Pieces this near get a contact, whether or not the body is moving toward them.
 * The core that GJK measures from lies this far inside the body. */
#define SF_CONTACT_MARGIN_FRACTION (20 * SF_DETAIL_FRACTION)

/* One step of Bullet's solver. A long tick has several. */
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
