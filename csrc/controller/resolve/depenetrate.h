/* Depenetration: the search for the nearest position at which a body overlaps nothing. */
#ifndef SF_CONTROLLER_RESOLVE_DEPENETRATE_H
#define SF_CONTROLLER_RESOLVE_DEPENETRATE_H

#include "controller/queries.h"

/* Faces that squeeze a body out more than this many times as far as they close in are crushing it. */
#define SF_MAX_SQUEEZE_RATIO 4.0

/* Changes `foot` to the nearest free position that the body can reach without crossing anything. False, with
 * `foot` unchanged, if it finds none. */
bool sf_depenetrate(const sf_body_query *query, vec3 *foot, sf_hit_list *scratch);

#endif
