/* Saving and restoring all of a scene that changes with time. Neither may be done within a step. */
#ifndef SF_SNAPSHOT_SNAPSHOT_H
#define SF_SNAPSHOT_SNAPSHOT_H

#include "controller/state.h"
#include "snapshot/archive.h"

void sf_scene_save(sf_scene *scene, sf_archive *archive);
/* Reads without changing the scene, and takes the memory that restoring will need. */
void sf_scene_check_snapshot(sf_scene *scene, sf_archive *archive);
/* For bytes that have passed the check, with no change to the scene since. It cannot fail. */
void sf_scene_restore(sf_scene *scene, sf_archive *archive);

#endif
