/* Tells a search for a difference which static collider it is about. */
#ifndef SF_SNAPSHOT_LONE_STATIC_H
#define SF_SNAPSHOT_LONE_STATIC_H

#include "snapshot/archive.h"

/* The archive is at the list of static colliders that have changed. If only one of the two snapshots lists
 * some collider, this ends the search with it. */
void sf_search_static_list(const sf_archive *archive);
/* The archive is at an entry of that list. */
void sf_name_static(const sf_archive *archive);

#endif
