/* Reads the table that describes a collider's shape, and turns it into parts. A compound gives a part for
 * each shape in it. Any other shape gives one part. */
#ifndef SF_BINDING_SHAPES_H
#define SF_BINDING_SHAPES_H

#include "base/array.h"
#include "binding/values/compat.h"
#include "world/part.h"

typedef enum sf_collider_shape {
  SF_COLLIDER_BOX,
  SF_COLLIDER_SPHERE,
  SF_COLLIDER_CAPSULE,
  SF_COLLIDER_CYLINDER,
  SF_COLLIDER_HULL,
  SF_COLLIDER_MESH,
  SF_COLLIDER_HEIGHTFIELD,
  SF_COLLIDER_COMPOUND,
  SF_COLLIDER_SHAPE_COUNT
} sf_collider_shape;

/* It lives in a userdata, so that the garbage collector frees the parts if a later check raises. */
typedef struct sf_part_list {
  SF_ARRAY(sf_part) parts;
  int sample_count;  /* the points, triangles and heights of all the parts */
  int material_runs; /* the stack index of the materials of a compound's parts */
} sf_part_list;

/* Pushes and returns the finished parts, and above them a compound's materials. The table may have the
 * shape's own keys and `more_keys`. */
sf_part_list *sf_push_parts(lua_State *L, int table, sf_collider_shape shape, const char *const more_keys[]);

#endif
