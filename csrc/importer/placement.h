/* Walks a scene's tree of nodes, and gives the transform of each instance of a mesh. */
#ifndef SF_IMPORTER_PLACEMENT_H
#define SF_IMPORTER_PLACEMENT_H

#include <assimp/scene.h>
#include <stdbool.h>

/* A transform, as three rows of an affine matrix. Assimp's own matrices are in single precision, which loses
 * digits when they are multiplied down a tree. */
typedef struct sf_placement {
  double rows[3][4];
} sf_placement;

typedef void sf_mesh_visitor(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                             const sf_placement *placement);

/* Calls `visit` for each mesh of each node, in the file's order. `outer` is applied last. */
void sf_placement_visit_meshes(const struct aiScene *scene, const sf_placement *outer, sf_mesh_visitor *visit,
                               void *context);

/* One coordinate of the transformed point. */
double sf_placement_coordinate(const sf_placement *placement, struct aiVector3D point, int axis);
bool sf_placement_mirrors(const sf_placement *placement);

#endif
