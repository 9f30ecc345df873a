/* Finds the edge of a ledge that a body could hang from. Whether it does so is up to a policy. */
#ifndef SF_CONTROLLER_MOVE_HANDHOLD_H
#define SF_CONTROLLER_MOVE_HANDHOLD_H

#include "controller/body.h"

typedef struct sf_handhold_search {
  vec3 foot, reach; /* the body is swept from there, by that much, to find a wall */
  double low, high; /* the ledge's top must be between these heights above the foot */
} sf_handhold_search;

typedef struct sf_handhold {
  sf_object *object;
  vec3 edge;       /* the point of the edge in front of the body's axis */
  vec3 normal;     /* horizontal, out of the wall */
  double standoff; /* how far from the edge the axis is when the body touches the wall */
} sf_handhold;

/* `query` says what the body sees. It may run the game's query callbacks. */
bool sf_find_handhold(sf_controller *c, const sf_query *query, const sf_handhold_search *search,
                      sf_handhold *found);

#endif
