/* Walks a scene's tree of nodes, and says where each use of a mesh lies. */
#ifndef SF_IMPORTER_PLACEMENT_H
#define SF_IMPORTER_PLACEMENT_H

#include <assimp/scene.h>
#include <stdbool.h>

/* Three rows of an affine matrix. Assimp's own are single precision, which loses digits down a tree. */
typedef struct {
  double rows[3][4];
} Placement;

typedef void MeshVisitor(void *context, const struct aiNode *node, const struct aiMesh *mesh,
                         const Placement *placement);

/* Calls `visit` for each mesh of each node, in the file's order. `outer` is applied last. */
void placement_visit_meshes(const struct aiScene *scene, const Placement *outer, MeshVisitor *visit,
                            void *context);

double placement_coordinate(const Placement *placement, struct aiVector3D point, int axis);
bool placement_mirrors(const Placement *placement);

#endif
