/* Runs Assimp on files that are already in memory. It never sees the disk. */
#ifndef SF_IMPORTER_IMPORT_H
#define SF_IMPORTER_IMPORT_H

#include <assimp/scene.h>
#include <stddef.h>

enum { IMPORT_TEXT_SIZE = 1024 };

typedef struct {
  const char *name;
  const char *bytes;
  size_t size;
} ImportFile;

typedef struct {
  char cause[IMPORT_TEXT_SIZE];
  char missing_file[IMPORT_TEXT_SIZE]; /* The first file asked for and not given, or empty. */
} ImportFailure;

/* Reads files[0], whose extension picks the format; the others are its side files. Returns a scene
 * for aiReleaseImport to free, or NULL with `failure` filled in. */
const struct aiScene *import_scene(const ImportFile *files, size_t count, ImportFailure *failure);

#endif
