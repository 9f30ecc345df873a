/* The inside of a closed mesh. Only a sensor's mesh has one. */
#ifndef SF_WORLD_INSIDE_H
#define SF_WORLD_INSIDE_H

#include "world/part.h"

/* Sets `has_inside` if the part is a closed mesh: with its vertices welded by position, each edge belongs to
 * an even number of triangles. False when memory is short. */
bool sf_find_inside(sf_part *part);

/* For a part that has an inside, and a point in the world. A point on the surface may count either way. */
bool sf_is_inside(const sf_part *part, vec3 point);
/* As sf_part_survey, for the triangles that sf_is_inside would look at. */
bool sf_survey_inside(const sf_part *part, vec3 point, bool (*go_on)(void *, int pieces), void *context);

#endif
