/* Runs Assimp on a file that is already in memory, through its callbacks for reading files. */
#include "importer/assimp/import.h"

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
/* Assimp checks the whole scene before it removes anything, and would refuse it for a fault in these. */
static const char *const UNUSED_IN_FBX[] = {
    AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES};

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

static struct aiFile *stream_open(struct aiFileIO *io, const char *name, const char *mode) {
  const sf_import_file *file = (const sf_import_file *)io->UserData;
  memory_stream *stream = mode[0] == 'r' && strcmp(name, file->name) == 0 ? malloc(sizeof *stream) : NULL;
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

const struct aiScene *sf_import_scene(const sf_import_file *file, char cause[SF_IMPORT_TEXT_SIZE]) {
  struct aiFileIO io = {stream_open, stream_close, (aiUserData)file};
  LOCK_ASSIMP();
  struct aiPropertyStore *properties = aiCreatePropertyStore();
  aiSetImportPropertyInteger(properties, AI_CONFIG_PP_RVC_FLAGS, DRAWING_COMPONENTS);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  for (size_t i = 0; i < sizeof UNUSED_IN_FBX / sizeof *UNUSED_IN_FBX; i++) {
    aiSetImportPropertyInteger(properties, UNUSED_IN_FBX[i], 0);
  }
  const struct aiScene *scene = aiImportFileExWithProperties(file->name, POST_PROCESSING, &io, properties);
  if (!scene) {
    snprintf(cause, SF_IMPORT_TEXT_SIZE, "%s", aiGetErrorString());
  }
  aiReleasePropertyStore(properties);
  UNLOCK_ASSIMP();
  return scene;
}
