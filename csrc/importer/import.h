/* Runs Assimp on files that are already in memory. It never sees the disk. */
#ifndef SF_IMPORTER_IMPORT_H
#define SF_IMPORTER_IMPORT_H

#include <assimp/scene.h>
#include <stddef.h>

enum { SF_IMPORT_TEXT_SIZE = 1024 };

typedef struct sf_import_file {
  const char *name;
  const char *bytes;
  size_t size;
} sf_import_file;

typedef struct sf_import_failure {
  char cause[SF_IMPORT_TEXT_SIZE];
  char missing_file[SF_IMPORT_TEXT_SIZE]; /* The first file asked for and not given, or empty. */
} sf_import_failure;

/* Reads files[0], whose extension picks the format; the others are files that it refers to. Returns a scene
 * for aiReleaseImport to free, or NULL with `failure` filled in. */
const struct aiScene *sf_import_scene(const sf_import_file *files, size_t count, sf_import_failure *failure);

#endif
