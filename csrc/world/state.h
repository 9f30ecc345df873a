/* The structs of a world and of the objects in it. */
#ifndef SF_WORLD_STATE_H
#define SF_WORLD_STATE_H

#include "base/array.h"
#include "geometry/cast.h"
#include "world/part.h"

typedef struct sf_world sf_world;
typedef struct sf_meter sf_meter;

typedef enum sf_type { SF_STATIC, SF_KINEMATIC, SF_DYNAMIC, SF_CONTROLLER, SF_TYPE_COUNT } sf_type;
typedef enum sf_ride { SF_RIDE_CARRY, SF_RIDE_NONE, SF_RIDE_SLIDE, SF_RIDE_COUNT } sf_ride;

/* Each group has its own tree for the broad phase. Kinematic and dynamic colliders are both "moving". */
typedef enum sf_group {
  SF_GROUP_STATIC,
  SF_GROUP_MOVING,
  SF_GROUP_CONTROLLERS,
  SF_GROUP_SENSORS,
  SF_GROUP_COUNT
} sf_group;

#define SF_BIT(number) (1U << (unsigned)(number))
#define SF_SOLID_GROUPS (SF_BIT(SF_GROUP_STATIC) | SF_BIT(SF_GROUP_MOVING) | SF_BIT(SF_GROUP_CONTROLLERS))

/* What the game can change about any object. */
typedef struct sf_object_state {
  sf_pose pose; /* a controller's position is its foot */
  vec3 surface_velocity;
  uint32_t layer, mask;
  sf_ride ride;
  bool enabled;
} sf_object_state;

typedef enum sf_id_kind { SF_NO_ID, SF_INTEGER_ID, SF_STRING_ID, SF_ID_KIND_COUNT } sf_id_kind;

/* The game's own name for an object. The fields of the other kind are zero. */
typedef struct sf_game_id {
  sf_id_kind kind;
  int64_t integer;
  const char *text; /* with no zero at its end */
  size_t length;
} sf_game_id;

/* See watch.h. */
typedef struct sf_watch {
  bool has_changed; /* its owner clears it */
  bool has_stale_leaf;
  sf_bounds bounds, leaf_bounds;
  bc_leaf *leaf; /* NULL while its owner is not in the world */
  struct sf_watch *next_stale;
} sf_watch;

/* A controller watches what its body may rest on or overlap, and the region of its cache. */
enum { SF_WATCH_BODY, SF_WATCH_CACHE, SF_WATCH_COUNT };

/* What colliders and controllers have in common. The struct of each begins with an sf_object. */
struct sf_object {
  sf_world *world;
  uint64_t id; /* counts up from 1, so it orders objects whatever the trees look like */
  int slot;    /* reused */
  sf_type type;
  sf_group group;
  bool is_one_way; /* a controller passes through it, except from above */
  sf_object_state state;
  sf_pose previous_pose; /* at the start of the last tick */
  vec3 turn;             /* its rotation vector in the last tick, which may be over half a circle */
  vec3 velocity, angular_velocity;
  vec3 mass_offset; /* from its position to its centre of mass, which is the point that has `velocity` */
  sf_part *parts;
  int part_count;
  sf_watch *watches;          /* SF_WATCH_COUNT of them, or NULL for a collider */
  sf_object *previous, *next; /* in the world's list of its type */

  /* A leaf of the tree is stale when the part has moved out of it. */
  sf_object *next_stale;
  bool has_stale_leaf;

  /* For the layers above. */
  sf_object *first_rider; /* of the controllers that stand on it */
  struct {
    uint64_t filter_stamp, ride_stamp;
    bool blocks;
    sf_ride ride;
  } answers; /* what the "filter" and "ride" callbacks last said about it; see controller/queries.c */
  unsigned callbacks; /* a bit for each callback that the game has set */
  void *handle;       /* its Lua userdata */

  /* See identity.h. */
  sf_game_id game_id;
  uint64_t key;
  sf_object *next_in_bucket;
  uint64_t shape_hash; /* of its geometry, which includes where a static collider was made */
  uint64_t hash;       /* of only a part of that. Version 1 of the snapshot format needs it */
};

/* A weak reference to an object. All zero means no object. */
typedef struct sf_ref {
  uint64_t id;
  int slot;
} sf_ref;

typedef SF_ARRAY(sf_ref) sf_ref_list;

typedef struct sf_slot {
  sf_object *object;
  int next_free;
} sf_slot;

typedef struct sf_stats {
  uint64_t sweeps, refills, recoveries;
  sf_cast_stats bullet;
} sf_stats;

struct sf_world {
  vec3 gravity, first_gravity;
  bool shortcuts;
  bool out_of_memory; /* set by work that could not finish, for the binding to report */
  sf_stats stats;
  sf_meter *meter; /* NULL unless a mod is asking; see meter.h */

  SF_ARRAY(sf_slot) slots;
  int first_free_slot;
  uint64_t last_id;
  uint64_t objects_hash;                                 /* equal for two worlds that hold the same objects */
  sf_object *first[SF_TYPE_COUNT], *last[SF_TYPE_COUNT]; /* in the order of their ids */
  sf_ref_list altered_statics; /* includes every static collider that differs from how it was made */
  uint64_t statics_version;    /* goes up when a static collider is added or removed */
  sf_object **buckets;         /* see identity.c */
  int bucket_count;

  bc_tree *trees[SF_GROUP_COUNT];
  int group_size[SF_GROUP_COUNT];
  uint32_t group_layers[SF_GROUP_COUNT]; /* every layer that the group has had */
  uint64_t epoch[SF_GROUP_COUNT];        /* goes up when anything in the group changes */
  sf_object *first_stale[SF_GROUP_COUNT];
  bc_tree *watch_tree;
  sf_watch *first_stale_watch;

  struct sf_solver *dynamics; /* only once there is a dynamic collider */
};

#endif
