/* Runs Assimp on files that are already in memory, through its callbacks for reading files. */
#include "importer/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Assimp's C API keeps its last error in a global, so threads take turns. */
#ifdef _WIN32
#include <windows.h>
static SRWLOCK assimp_lock = SRWLOCK_INIT;
#define LOCK_ASSIMP() AcquireSRWLockExclusive(&assimp_lock)
#define UNLOCK_ASSIMP() ReleaseSRWLockExclusive(&assimp_lock)
#else
#include <pthread.h>
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;
#define LOCK_ASSIMP() pthread_mutex_lock(&assimp_lock)
#define UNLOCK_ASSIMP() pthread_mutex_unlock(&assimp_lock)
#endif

/* These are removed, so that vertices that differ only in how they are drawn are joined into one. */
static const int DRAWING_COMPONENTS = aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                      aiComponent_COLORS | aiComponent_TEXCOORDS | aiComponent_ANIMATIONS |
                                      aiComponent_TEXTURES | aiComponent_LIGHTS | aiComponent_CAMERAS;
static const unsigned POST_PROCESSING =
    aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_JoinIdenticalVertices;

/* The files that Assimp may open. */
typedef struct memory_folder {
  const sf_import_file *files;
  size_t count;
  sf_import_failure *failure;
} memory_folder;

typedef struct memory_stream {
  struct aiFile callbacks; /* It comes first, so that Assimp's pointer can be cast to this struct. */
  const sf_import_file *file;
  size_t position;
} memory_stream;

static size_t stream_read(struct aiFile *handle, char *out, size_t item_size, size_t count) {
  memory_stream *stream = (memory_stream *)handle;
  size_t available = item_size ? (stream->file->size - stream->position) / item_size : 0;
  size_t items = count < available ? count : available;
  if (items > 0) {
    memcpy(out, stream->file->bytes + stream->position, items * item_size);
    stream->position += items * item_size;
  }
  return items;
}

static size_t stream_tell(struct aiFile *handle) {
  return ((memory_stream *)handle)->position;
}

static size_t stream_size(struct aiFile *handle) {
  return ((memory_stream *)handle)->file->size;
}

static enum aiReturn stream_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
  memory_stream *stream = (memory_stream *)handle;
  size_t base = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? stream->position : stream->file->size;
  size_t target = base + offset; /* Unsigned overflow makes this right for a negative offset too. */
  if (target > stream->file->size) {
    return aiReturn_FAILURE;
  }
  stream->position = target;
  return aiReturn_SUCCESS;
}

static const sf_import_file *find_file(const memory_folder *folder, const char *name) {
  for (size_t i = 0; i < folder->count; i++) {
    if (strcmp(folder->files[i].name, name) == 0) {
      return &folder->files[i];
    }
  }
  if (folder->failure->missing_file[0] == '\0') {
    snprintf(folder->failure->missing_file, SF_IMPORT_TEXT_SIZE, "%s", name);
  }
  return NULL;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *name, const char *mode) {
  const sf_import_file *file = mode[0] == 'r' ? find_file((const memory_folder *)io->UserData, name) : NULL;
  memory_stream *stream = file ? malloc(sizeof *stream) : NULL;
  if (!stream) {
    return NULL;
  }
  *stream = (memory_stream){
      .callbacks = {.ReadProc = stream_read,
                    .TellProc = stream_tell,
                    .FileSizeProc = stream_size,
                    .SeekProc = stream_seek},
      .file = file,
  };
  return &stream->callbacks;
}

static void stream_close(struct aiFileIO *io, struct aiFile *handle) {
  (void)io;
  free(handle);
}

const struct aiScene *sf_import_scene(const sf_import_file *files, size_t count, sf_import_failure *failure) {
  memory_folder folder = {files, count, failure};
  struct aiFileIO io = {stream_open, stream_close, (aiUserData)&folder};
  failure->missing_file[0] = '\0';

  LOCK_ASSIMP();
  struct aiPropertyStore *properties = aiCreatePropertyStore();
  aiSetImportPropertyInteger(properties, AI_CONFIG_PP_RVC_FLAGS, DRAWING_COMPONENTS);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  const struct aiScene *scene = aiImportFileExWithProperties(files[0].name, POST_PROCESSING, &io, properties);
  if (!scene) {
    snprintf(failure->cause, SF_IMPORT_TEXT_SIZE, "%s", aiGetErrorString());
  }
  aiReleasePropertyStore(properties);
  UNLOCK_ASSIMP();
  return scene;
}
