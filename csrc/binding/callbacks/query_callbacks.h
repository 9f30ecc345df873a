/* The query callbacks, "filter" and "ride". Unlike events, they run in the middle of a move, which waits for
 * their answer. So they may only read the world. */
#ifndef SF_BINDING_CALLBACKS_QUERY_CALLBACKS_H
#define SF_BINDING_CALLBACKS_QUERY_CALLBACKS_H

#include "controller/scene.h"

/* Lets a new scene call them. It must be the scene of a world's handle. */
void sf_connect_query_callbacks(sf_scene *scene);

#endif
