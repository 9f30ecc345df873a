/* Where a moving body first touches one piece. The answer depends on nothing but the path and
 * the piece, which is what keeps a replay exact whatever the caches hold. */
#ifndef SF_GEOMETRY_CAST_H
#define SF_GEOMETRY_CAST_H

#include "geometry/separation.h"

/* How well Bullet's casts do. Refinement corrects a wrong cast, so no result can show one. The specs read
 * these counts instead, through the private core.getCastStats. world:getStats resets them. */
typedef struct sf_cast_stats {
  uint64_t casts;
  uint64_t hits;     /* the casts at a piece that the body did hit, whatever Bullet said */
  uint64_t accepted; /* those hits that Bullet reported too, with an answer that passed the checks */
  uint64_t close; /* those accepted answers that left a gap of at most 1 mm, for a body of the default size */
} sf_cast_stats;

typedef struct sf_path {
  const sf_convex *body;
  vec3 from, delta;
  double tolerance;
  bool shortcuts; /* false sends every piece to Bullet */
  sf_cast_stats *stats;
} sf_path;

/* `start` is the separation at the path's start. A body that starts in overlap hits at once if it moves
 * deeper, and misses otherwise. Hits past `max_fraction` are misses. */
bool sf_cast(const sf_path *path, const sf_convex *piece, const sf_separation *start, double max_fraction,
             sf_impact *impact);

#endif
