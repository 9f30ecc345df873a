/* Reads the tables that describe a collider's shape. */
#ifndef SF_BINDING_PARTS_H
#define SF_BINDING_PARTS_H

#include "base/array.h"
#include "binding/check.h"
#include "world/part.h"

typedef enum sf_part_shape {
  SF_PART_BOX,
  SF_PART_SPHERE,
  SF_PART_CAPSULE,
  SF_PART_CYLINDER,
  SF_PART_HULL,
  SF_PART_TRIANGLES,
  SF_PART_HEIGHTS,
  SF_PART_COMPOUND,
  SF_PART_SHAPE_COUNT
} sf_part_shape;

/* A userdata, so that the collector frees what was read before a mistake. */
typedef struct sf_part_list {
  SF_ARRAY(sf_part) parts;
  int sample_count; /* points, triangles and heights so far */
} sf_part_list;

/* Checks the table's keys, allowing `more_keys` too, and pushes its finished parts. */
sf_part_list *sf_push_parts(lua_State *L, int table, sf_part_shape shape, const char *const more_keys[]);

/* These fill in a part's arrays from the table's keys. */
void sf_read_hull(lua_State *L, int table, vec3 scale, sf_part *part);
void sf_read_mesh(lua_State *L, int table, vec3 scale, sf_part *part);
void sf_read_heightfield(lua_State *L, int table, double scale, sf_part *part);

#endif
