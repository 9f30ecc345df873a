/* The controllers that are near a controller. */
#ifndef SF_CONTROLLER_NEIGHBOURS_H
#define SF_CONTROLLER_NEIGHBOURS_H

#include "controller/body.h"

enum { SF_MAX_NEIGHBOURS = 32 };

/* The nearest comes first, and a tie goes to the oldest. */
typedef struct sf_neighbours {
  int count, limit;
  sf_hit items[SF_MAX_NEIGHBOURS];
} sf_neighbours;

/* Finds the nearest controllers that collide with this one, and whose skins are within `range` of its own.
 * `limit` is from 1 to SF_MAX_NEIGHBOURS. It runs no query callbacks. */
void sf_find_neighbours(const sf_controller *c, double range, int limit, sf_neighbours *found);

#endif
