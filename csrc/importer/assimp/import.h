/* Runs Assimp on a file that is already in memory. It never sees the disk. */
#ifndef SF_IMPORTER_ASSIMP_IMPORT_H
#define SF_IMPORTER_ASSIMP_IMPORT_H

#include <assimp/scene.h>
#include <stddef.h>

enum { SF_IMPORT_TEXT_SIZE = 1024 };

typedef struct sf_import_file {
  const char *name; /* its extension picks the format */
  const char *bytes;
  size_t size;
} sf_import_file;

/* Returns a scene for aiReleaseImport to free, or NULL with `cause` filled in. */
const struct aiScene *sf_import_scene(const sf_import_file *file, char cause[SF_IMPORT_TEXT_SIZE]);

#endif
