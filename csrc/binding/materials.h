/* The names of a collider's materials: one for the whole collider, or one for each run of triangles. */
#ifndef SF_BINDING_MATERIALS_H
#define SF_BINDING_MATERIALS_H

#include "binding/values/compat.h"
#include "world/world.h"

/* In place of the stack index of a material's name. */
enum { SF_NO_MATERIAL = 0 };

/* Where the materials of one part go. */
typedef struct sf_material_target {
  int runs; /* the stack index of the collider's list of runs */
  const sf_part *part;
  int material; /* the stack index of the name for triangles that have no other */
} sf_material_target;

/* Pushes a table's `material` and returns its index. If it has none, this pushes nothing and returns
 * `otherwise`. */
int sf_push_material_key(lua_State *L, int table, int otherwise);
/* Appends the runs of a compound's part, whose table may have `materials`. */
void sf_copy_part_materials(lua_State *L, int table, const sf_material_target *to);
/* Gives the handle on top of the stack the `material` or `materials` of the table at `settings`, and the runs
 * of its parts if they are numbered. Returns false if there is none of these. */
bool sf_store_materials(lua_State *L, int settings, int runs, const sf_part *parts, int part_count);
/* Pushes the name of a triangle's material, or nil. The object may be NULL. */
void sf_push_material(lua_State *L, const sf_object *object, int triangle);

#endif
