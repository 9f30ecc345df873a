/* When a moving body, or a ray, first touches one piece. The answer depends on nothing but the path and
 * the piece, which is what keeps a replay exact whatever the caches hold. */
#ifndef SF_CAST_H
#define SF_CAST_H

#include "world/separation.h"

typedef struct sf_path {
  const sf_convex *body;
  vec3 from, delta;
  double tolerance;
  bool shortcuts;       /* false sends every piece to Bullet */
  uint64_t *cast_count; /* of Bullet's casts */
} sf_path;

typedef struct sf_impact {
  double fraction;
  sf_separation at;
} sf_impact;

/* `start` is the separation at the path's start. A body that starts in overlap hits at once if it moves
 * deeper, and misses otherwise. Hits past `max_fraction` are misses. */
bool sf_cast(const sf_path *path, const sf_convex *piece, const sf_separation *start, double max_fraction,
             sf_impact *impact);

/* A ray misses a solid that it starts inside. */
bool sf_cast_ray(vec3 from, vec3 delta, const sf_convex *piece, double max_fraction, sf_impact *impact);

#endif
