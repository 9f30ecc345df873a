/* Where a mesh is in a level. A snapshot holds a hash of a level's vertices, so the arithmetic here may not
 * change by a bit. */
#ifndef SF_IMPORTER_PLACEMENT_H
#define SF_IMPORTER_PLACEMENT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A transform, as three rows of an affine matrix. */
typedef struct sf_placement {
  double rows[3][4];
} sf_placement;

#define SF_IDENTITY_ROWS          \
  {                               \
    {1, 0, 0, 0}, {0, 1, 0, 0}, { \
      0, 0, 1, 0                  \
    }                             \
  }

/* `outer` is applied last. */
sf_placement sf_placement_compose(const sf_placement *outer, const sf_placement *inner);
/* One coordinate of the transformed point. */
double sf_placement_coordinate(const sf_placement *placement, const double point[3], int axis);
bool sf_placement_mirrors(const sf_placement *placement);

#ifdef __cplusplus
}
#endif

#endif
