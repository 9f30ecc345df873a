/* Shapes as wireframes. */
#ifndef SF_DEBUG_WIREFRAME_H
#define SF_DEBUG_WIREFRAME_H

#include "world/part.h"

typedef struct sf_pen {
  void (*draw_line)(void *context, vec3 from, vec3 to);
  void *context;
} sf_pen;

/* A box is drawn with sharp edges, however it is rounded. False when memory is short. */
bool sf_draw_convex(const sf_convex *shape, sf_pen pen);
/* Leaves out the pieces whose bounds do not touch `within`. False when memory is short. */
bool sf_draw_part(sf_part *part, sf_bounds within, sf_pen pen);

#endif
