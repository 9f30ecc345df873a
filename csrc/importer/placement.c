#include "importer/placement.h"

sf_placement sf_placement_compose(const sf_placement *outer, const sf_placement *inner) {
  sf_placement product = {0};
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++) {
      for (int k = 0; k < 3; k++) {
        product.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
      }
    }
    product.rows[row][3] += outer->rows[row][3];
  }
  return product;
}

double sf_placement_coordinate(const sf_placement *placement, const double point[3], int axis) {
  const double *row = placement->rows[axis];
  return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}

bool sf_placement_mirrors(const sf_placement *placement) {
  const double *a = placement->rows[0], *b = placement->rows[1], *c = placement->rows[2];
  double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
                       a[2] * (b[0] * c[1] - b[1] * c[0]);
  return determinant < 0;
}
