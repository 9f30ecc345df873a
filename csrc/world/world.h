/* The world: its objects, their ids, and the trees that find them. */
#ifndef SF_WORLD_WORLD_H
#define SF_WORLD_WORLD_H

#include "base/array.h"
#include "geometry/cast.h"
#include "world/part.h"

typedef struct sf_world sf_world;

typedef enum sf_type { SF_STATIC, SF_KINEMATIC, SF_DYNAMIC, SF_CONTROLLER, SF_TYPE_COUNT } sf_type;
typedef enum sf_ride { SF_RIDE_CARRY, SF_RIDE_NONE, SF_RIDE_SLIDE, SF_RIDE_COUNT } sf_ride;

/* Each group has a tree of its own. */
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

/* What colliders and controllers have in common. Each begins with one. */
struct sf_object {
  sf_world *world;
  uint64_t id; /* counts up from 1 and is never reused, so it orders objects whatever the trees look like */
  int slot;    /* reused */
  sf_type type;
  sf_group group;
  sf_object_state state;
  sf_pose previous_pose; /* at the start of the last tick */
  vec3 turn; /* through the last tick; unlike the two poses, it knows about more than half a circle */
  vec3 velocity, angular_velocity;
  sf_part *parts;
  int part_count;
  uint64_t hash;              /* of what never changes */
  sf_object *previous, *next; /* in the world's list of its type */

  sf_object *next_stale;
  bool has_stale_leaf;

  /* For the layers above. */
  sf_object *first_rider; /* of the controllers that stand on it */
  struct {
    uint64_t filter_stamp, ride_stamp;
    bool blocks;
    sf_ride ride;
  } answers; /* the game's latest about this object */
  unsigned callbacks;
  void *handle;
};

/* Names an object without keeping it alive. All zero names nothing. */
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
  vec3 gravity;
  bool shortcuts;
  bool out_of_memory; /* set by work that could not finish, for the binding to report */
  sf_stats stats;

  SF_ARRAY(sf_slot) slots;
  int first_free_slot;
  uint64_t last_id;
  uint64_t objects_hash;                                 /* equal for two worlds that hold the same objects */
  sf_object *first[SF_TYPE_COUNT], *last[SF_TYPE_COUNT]; /* in the order of their ids */
  sf_ref_list altered_statics;

  bc_tree *trees[SF_GROUP_COUNT];
  int group_size[SF_GROUP_COUNT];
  uint32_t group_layers[SF_GROUP_COUNT]; /* every layer that the group has had */
  uint64_t epoch[SF_GROUP_COUNT];        /* goes up when anything in the group changes */
  sf_object *first_stale[SF_GROUP_COUNT];

  bc_dynamics *dynamics;                            /* only once there is a dynamic collider */
  SF_ARRAY(struct sf_contact_candidate) encounters; /* scratch, for finding contacts */
  SF_ARRAY(struct sf_patch) patches;
  struct sf_collider *first_woken; /* of those that still need their contacts */
};

/* After a failure the world must still be freed. */
bool sf_world_init(sf_world *world, vec3 gravity, bool shortcuts);
/* Its objects must be removed first. */
void sf_world_free(sf_world *world);

/* Takes an object whose type, group, state, digest and placed parts are filled in. */
bool sf_world_add(sf_world *world, sf_object *object);
void sf_world_remove(sf_object *object);
/* To be called after any change to an object's state or to its parts' swept bounds. */
void sf_world_note_change(sf_object *object);

/* Visits the enabled parts that may touch a region, have a layer in `mask`, and are in one of `groups`. */
void sf_world_visit(sf_world *world, unsigned groups, uint32_t mask, const bc_region *region,
                    void (*visit)(void *, sf_part *), void *context);

static inline bool sf_world_has(const sf_world *world, sf_group group, uint32_t mask) {
  return world->group_size[group] > 0 && (world->group_layers[group] & mask) != 0;
}

static inline sf_ref sf_ref_to(const sf_object *object) {
  return object != NULL ? (sf_ref){object->id, object->slot} : (sf_ref){0, 0};
}

/* NULL once the object is gone. */
static inline sf_object *sf_world_find(const sf_world *world, sf_ref ref) {
  sf_object *object =
      ref.slot >= 0 && ref.slot < world->slots.count ? world->slots.items[ref.slot].object : NULL;
  return object != NULL && object->id == ref.id ? object : NULL;
}

/* False when memory is short. */
bool sf_ref_list_append(sf_ref_list *list, const sf_object *object);
/* By id, keeping one of each. */
void sf_ref_list_sort(sf_ref_list *list);
/* For a sorted list. */
bool sf_ref_list_has(const sf_ref_list *list, sf_ref ref);
/* Drops the objects that are gone. */
void sf_ref_list_prune(sf_ref_list *list, const sf_world *world);

static inline bool sf_objects_collide(const sf_object *a, const sf_object *b) {
  return a != b && (a->state.layer & b->state.mask) != 0 && (b->state.layer & a->state.mask) != 0;
}

/* Whether the last tick changed its pose. */
static inline bool sf_object_has_moved(const sf_object *object) {
  return !vec_is_zero(object->turn) || !pose_equal(&object->previous_pose, &object->state.pose);
}

/* The velocity of the object's own point that is at `point`, leaving out its surface velocity. */
static inline vec3 sf_object_velocity_at(const sf_object *object, vec3 point) {
  return vec_add(object->velocity,
                 vec_cross(object->angular_velocity, vec_sub(point, object->state.pose.position)));
}

/* Its pose `fraction` of the way through the last tick. */
sf_pose sf_object_pose_between(const sf_object *object, double fraction);

#endif
