/* Saving and restoring all of a scene that changes with time. Neither may be done within a step.
 *
 * A snapshot can go to another process, so each of its fields is written in a fixed form, and checked when it
 * is read. A checkpoint stays in its world, so it holds the same structs as they are. */
#ifndef SF_SNAPSHOT_SNAPSHOT_H
#define SF_SNAPSHOT_SNAPSHOT_H

#include "controller/state.h"
#include "snapshot/matching.h"

/* One save or restore. */
typedef struct sf_transfer {
  sf_scene *scene;
  sf_level_index *level; /* the scene's own */
  sf_object_table *table;
  bool is_by_id, keeps_tuning;

  /* Results. */
  const sf_rows *rows;  /* those of the table that the snapshot follows */
  sf_mismatch mismatch; /* a problem may point to its text */
} sf_transfer;

void sf_scene_save(sf_transfer *transfer, sf_archive *archive);
/* Reads the table of objects, and matches it with the scene. The next two functions go on from there. */
void sf_scene_match_snapshot(sf_transfer *transfer, sf_archive *archive);
/* Reads without changing the scene, and takes the memory that restoring will need. */
void sf_scene_check_snapshot(const sf_transfer *transfer, sf_archive *archive);
/* For bytes that have passed the check, with no change to the scene since. It cannot fail. */
void sf_scene_restore(const sf_transfer *transfer, sf_archive *archive);
/* Reads past the scene of a snapshot in version 2 or later, with no world. */
void sf_look_through_snapshot(sf_object_table *table, sf_archive *archive);

/* Writes a checkpoint, or reads one into a scene that has the objects that it had then. It fails only when
 * memory is short. */
void sf_pass_checkpoint(sf_transfer *transfer, sf_archive *archive);

#endif
