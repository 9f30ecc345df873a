/* Walks a scene's tree of nodes, and combines their transforms. */
#include "importer/placement.h"

static sf_placement compose(const sf_placement *outer, const struct aiMatrix4x4 *m) {
  const double inner[4][4] = {
      {m->a1, m->a2, m->a3, m->a4},
      {m->b1, m->b2, m->b3, m->b4},
      {m->c1, m->c2, m->c3, m->c4},
      {0, 0, 0, 1},
  };
  sf_placement product = {0};
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++) {
      for (int k = 0; k < 4; k++) {
        product.rows[row][column] += outer->rows[row][k] * inner[k][column];
      }
    }
  }
  return product;
}

static void visit_node(const struct aiScene *scene, const struct aiNode *node, const sf_placement *outer,
                       sf_mesh_visitor *visit, void *context) {
  sf_placement placement = compose(outer, &node->mTransformation);
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    visit(context, node, scene->mMeshes[node->mMeshes[i]], &placement);
  }
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    visit_node(scene, node->mChildren[i], &placement, visit, context);
  }
}

void sf_placement_visit_meshes(const struct aiScene *scene, const sf_placement *outer, sf_mesh_visitor *visit,
                               void *context) {
  if (scene->mRootNode) {
    visit_node(scene, scene->mRootNode, outer, visit, context);
  }
}

double sf_placement_coordinate(const sf_placement *placement, struct aiVector3D point, int axis) {
  const double *row = placement->rows[axis];
  return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

bool sf_placement_mirrors(const sf_placement *placement) {
  const double *a = placement->rows[0], *b = placement->rows[1], *c = placement->rows[2];
  double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
                       a[2] * (b[0] * c[1] - b[1] * c[0]);
  return determinant < 0;
}
