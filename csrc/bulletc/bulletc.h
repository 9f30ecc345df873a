/* libbulletc: the parts of double-precision Bullet that surefoot calls, as a C API.
 * Nothing here throws. A function that allocates returns NULL or false when memory is short. */
#ifndef BULLETC_H
#define BULLETC_H

#include "base/types.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The space that `bounds` covers as it moves by `delta`. */
typedef struct bc_region {
  sf_bounds bounds;
  vec3 delta;
} bc_region;

/* ---- Convex shapes ---- */

typedef enum bc_kind { BC_SEGMENT, BC_BOX, BC_CYLINDER, BC_HULL, BC_TRIANGLE } bc_kind;

/* A core with sharp edges, grown on all sides by `radius`. The core of a sphere or a capsule is a segment. */
typedef struct bc_convex {
  bc_kind kind;
  int point_count;
  const vec3 *points; /* a hull's, in its own frame */
  double radius;
  vec3 origin;
  vec3 half; /* half extents; segments and cylinders run along y */
  union {
    vec3 axes[3];
    vec3 corners[3]; /* a triangle's, from `origin` */
  };
} bc_convex;

/* The support point: the point of the core that lies furthest along `direction`, from the shape's origin. */
vec3 bc_support(const bc_convex *shape, vec3 direction);

/* Moves `body` by `delta` with Bullet's convex cast. The fraction stops a little short of the touch.
 * The two radii must not both be zero, here and in bc_closest. */
bool bc_cast(const bc_convex *body, vec3 delta, const bc_convex *piece, double *fraction);

/* The direction from `piece` to `body` and the nearest point of the piece's core, by GJK or EPA. */
bool bc_closest(const bc_convex *body, const bc_convex *piece, vec3 *normal, vec3 *point);

/* Lists a hull's edges, approximately: for drawing. */
bool bc_hull_edges(const vec3 *points, int count, void (*visit)(void *, vec3, vec3), void *context);

/* ---- A dynamic bounding-volume tree. A visitor may query the tree but not change it. ---- */

typedef struct bc_tree bc_tree;
typedef struct bc_leaf bc_leaf;

bc_tree *bc_tree_create(void);
void bc_tree_destroy(bc_tree *tree);
bc_leaf *bc_tree_insert(bc_tree *tree, const sf_bounds *bounds, void *item);
void bc_tree_move(bc_tree *tree, bc_leaf *leaf, const sf_bounds *bounds);
void bc_tree_remove(bc_tree *tree, bc_leaf *leaf);
void bc_tree_visit(bc_tree *tree, const bc_region *region, void (*visit)(void *, void *item), void *context);

/* ---- A bounding-volume tree that is built once. It may visit items just outside the region. ---- */

typedef struct bc_bvh bc_bvh;

bc_bvh *bc_bvh_create(int count, sf_bounds (*bounds_of)(const void *, int index), const void *context);
void bc_bvh_destroy(bc_bvh *bvh);
void bc_bvh_visit(const bc_bvh *bvh, const bc_region *region, void (*visit)(void *, int index),
                  void *context);

/* ---- Rigid bodies. They have no shapes: the caller finds their contacts, afresh for each step. ---- */

typedef struct bc_dynamics bc_dynamics;
typedef struct bc_rigid bc_rigid;

typedef struct bc_motion {
  sf_pose pose;
  vec3 velocity, angular_velocity;
} bc_motion;

typedef struct bc_contact_point {
  vec3 on_body, on_other;
  double gap; /* the step may close a positive one */
} bc_contact_point;

/* Where two bodies meet along one normal. */
typedef struct bc_contact {
  bc_rigid *body, *other; /* `other` is NULL for something that stands still */
  uint64_t other_id;      /* the same from step to step, for warm starting */
  vec3 normal;            /* points at `body` */
  double friction, restitution;
  const bc_contact_point *points;
  int point_count;
} bc_contact;

bc_dynamics *bc_dynamics_create(void);
/* Its rigid bodies must be destroyed first. */
void bc_dynamics_destroy(bc_dynamics *dynamics);
/* Contacts, pushes and temporary bodies last for one step. */
bool bc_dynamics_step(bc_dynamics *dynamics, double dt);
bool bc_dynamics_add_contact(bc_dynamics *dynamics, const bc_contact *contact);
/* Drives a body's centre along a unit direction, up to a speed and with at most an impulse. */
bool bc_dynamics_add_push(bc_dynamics *dynamics, bc_rigid *rigid, vec3 direction, double speed,
                          double impulse);
/* A body for one step. Contacts cannot rotate it; if it has no mass, they cannot affect it at all. It can be
 * read after the step, until the next temporary body is added. */
bc_rigid *bc_dynamics_add_temporary(bc_dynamics *dynamics, double mass, const bc_motion *motion);

/* `inertia` is about its own axes. It may fall asleep when it is slower than `sleep_speed`. */
bc_rigid *bc_rigid_create(bc_dynamics *dynamics, double mass, vec3 inertia, double sleep_speed);
void bc_rigid_destroy(bc_dynamics *dynamics, bc_rigid *rigid);
/* Also wakes it. */
void bc_rigid_set_motion(bc_rigid *rigid, const bc_motion *motion);
bc_motion bc_rigid_get_motion(const bc_rigid *rigid);
bool bc_rigid_is_awake(const bc_rigid *rigid);
void bc_rigid_wake(bc_rigid *rigid);
/* For the next step only. */
void bc_rigid_set_gravity(bc_rigid *rigid, vec3 gravity);
/* At `offset` from the centre of mass. */
void bc_rigid_apply_impulse(bc_rigid *rigid, vec3 impulse, vec3 offset);
/* The sum of the impulses that bodies with mass gave it in the last step, in contacts where it was `body`. */
vec3 bc_rigid_received_impulse(const bc_rigid *rigid);

#ifdef __cplusplus
}
#endif

#endif
