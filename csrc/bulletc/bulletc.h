/* libbulletc: the parts of double-precision Bullet that surefoot calls, as a C API.
 * Nothing here throws. A function that allocates returns NULL or false when memory is short. */
#ifndef BULLETC_H
#define BULLETC_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bc_vec3 {
  double x, y, z;
} bc_vec3;

typedef struct bc_quat {
  double x, y, z, w;
} bc_quat;

typedef struct bc_pose {
  bc_vec3 position;
  bc_quat rotation;
} bc_pose;

typedef struct bc_bounds {
  bc_vec3 min, max;
} bc_bounds;

/* The space that `bounds` covers as it moves by `delta`. */
typedef struct bc_region {
  bc_bounds bounds;
  bc_vec3 delta;
} bc_region;

/* ---- Convex shapes ---- */

typedef enum bc_kind { BC_SEGMENT, BC_BOX, BC_CYLINDER, BC_HULL, BC_TRIANGLE } bc_kind;

/* A sharp core grown by `radius`. Spheres and capsules are grown segments. */
typedef struct bc_convex {
  bc_kind kind;
  int point_count;
  const bc_vec3 *points; /* a hull's, in its own frame */
  double radius;
  bc_vec3 origin;
  bc_vec3 half; /* half extents; segments and cylinders run along y */
  union {
    bc_vec3 axes[3];
    bc_vec3 corners[3]; /* a triangle's, from `origin` */
  };
} bc_convex;

/* The point of the core that lies furthest along `direction`, from the shape's origin. */
bc_vec3 bc_support(const bc_convex *shape, bc_vec3 direction);

/* Moves `body` by `delta` with Bullet's convex cast. The fraction stops a little short of the touch.
 * The two radii must not both be zero, here and in bc_closest. */
bool bc_cast(const bc_convex *body, bc_vec3 delta, const bc_convex *piece, double *fraction);

/* The direction from `piece` to `body` and the nearest point of the piece's core, by GJK or EPA. */
bool bc_closest(const bc_convex *body, const bc_convex *piece, bc_vec3 *normal, bc_vec3 *point);

/* Lists a hull's edges, approximately: for drawing. */
bool bc_hull_edges(const bc_vec3 *points, int count, void (*visit)(void *, bc_vec3, bc_vec3), void *context);

/* ---- A tree of bounds that come, move and go. A visitor may query the tree but not change it. ---- */

typedef struct bc_tree bc_tree;
typedef struct bc_leaf bc_leaf;

bc_tree *bc_tree_create(void);
void bc_tree_destroy(bc_tree *tree);
bc_leaf *bc_tree_insert(bc_tree *tree, const bc_bounds *bounds, void *item);
void bc_tree_move(bc_tree *tree, bc_leaf *leaf, const bc_bounds *bounds);
void bc_tree_remove(bc_tree *tree, bc_leaf *leaf);
void bc_tree_visit(bc_tree *tree, const bc_region *region, void (*visit)(void *, void *item), void *context);

/* ---- A tree of bounds that is built once. It may visit items just outside the region. ---- */

typedef struct bc_bvh bc_bvh;

bc_bvh *bc_bvh_create(int count, bc_bounds (*bounds_of)(const void *, int index), const void *context);
void bc_bvh_destroy(bc_bvh *bvh);
void bc_bvh_visit(const bc_bvh *bvh, const bc_region *region, void (*visit)(void *, int index),
                  void *context);

/* ---- Rigid bodies. They have no shapes: the caller finds their contacts, afresh for each step. ---- */

typedef struct bc_dynamics bc_dynamics;
typedef struct bc_rigid bc_rigid;

typedef struct bc_motion {
  bc_pose pose;
  bc_vec3 velocity, angular_velocity;
} bc_motion;

typedef struct bc_contact_point {
  bc_vec3 on_body, on_other;
  double gap; /* the step may close a positive one */
} bc_contact_point;

/* Where two bodies meet along one normal. */
typedef struct bc_contact {
  bc_rigid *body, *other; /* `other` is NULL for something that stands still */
  uint64_t other_id;      /* the same from step to step, so that the solver can start from its last answer */
  bc_vec3 normal;         /* points at `body` */
  double friction, restitution;
  const bc_contact_point *points;
  int point_count;
} bc_contact;

bc_dynamics *bc_dynamics_create(void);
/* Its rigid bodies must be destroyed first. */
void bc_dynamics_destroy(bc_dynamics *dynamics);
/* Contacts, pushes and stand-ins last for one step. */
bool bc_dynamics_step(bc_dynamics *dynamics, double dt);
bool bc_dynamics_add_contact(bc_dynamics *dynamics, const bc_contact *contact);
/* Drives a body's centre along a unit direction, up to a speed and with at most an impulse. */
bool bc_dynamics_add_push(bc_dynamics *dynamics, bc_rigid *rigid, bc_vec3 direction, double speed,
                          double impulse);
/* A body that contacts cannot turn; or, with no mass, that they cannot affect at all. It can be read after
 * the step, until the next one is added. */
bc_rigid *bc_dynamics_add_temporary(bc_dynamics *dynamics, double mass, const bc_motion *motion);

/* `inertia` is about its own axes. It may fall asleep when it is slower than `sleep_speed`. */
bc_rigid *bc_rigid_create(bc_dynamics *dynamics, double mass, bc_vec3 inertia, double sleep_speed);
void bc_rigid_destroy(bc_dynamics *dynamics, bc_rigid *rigid);
/* Also wakes it. */
void bc_rigid_set_motion(bc_rigid *rigid, const bc_motion *motion);
bc_motion bc_rigid_get_motion(const bc_rigid *rigid);
bool bc_rigid_is_awake(const bc_rigid *rigid);
void bc_rigid_wake(bc_rigid *rigid);
/* For the next step only. */
void bc_rigid_set_gravity(bc_rigid *rigid, bc_vec3 gravity);
/* At `offset` from the centre of mass. */
void bc_rigid_apply_impulse(bc_rigid *rigid, bc_vec3 impulse, bc_vec3 offset);
/* The sum of the impulses that bodies with mass gave it in the last step, in contacts where it was `body`. */
bc_vec3 bc_rigid_received_impulse(const bc_rigid *rigid);

#ifdef __cplusplus
}
#endif

#endif
