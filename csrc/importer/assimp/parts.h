/* Lists the triangles of Assimp's scene. */
#ifndef SF_IMPORTER_ASSIMP_PARTS_H
#define SF_IMPORTER_ASSIMP_PARTS_H

#include "importer/level.h"

#include <assimp/scene.h>

/* Works as sf_push_level does. `outer` is applied last. Scratch memory is left on the stack, below the
 * results. */
int sf_push_assimp_level(lua_State *L, const struct aiScene *scene, const sf_placement *outer);

#endif
