/* Reads a file by its UTF-8 path. On Windows, Lua's io.open takes only the ANSI code page. */
#include "binding/read_file.h"

#include "binding/values/check.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define READING_TYPE "surefoot.reading"

/* In bytes. Every offset up to the largest limit fits in a `long`, which has 32 bits on Windows. */
enum { FIRST_CAPACITY = 1 << 14, LARGEST_LIMIT = 1 << 30 };

/* A userdata owns this, so that the collector frees it if Lua runs out of memory. */
typedef struct {
  FILE *file;
  char *bytes;
  size_t size;
} reading;

#ifdef _WIN32
/* Returns NULL if the path is not UTF-8, or if no file opens under it. */
static FILE *open_utf8(const char *path) {
  int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
  wchar_t *wide = length > 0 ? malloc((size_t)length * sizeof(wchar_t)) : NULL;
  if (wide == NULL) {
    return NULL;
  }
  MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, length);
  FILE *file = _wfopen(wide, L"rb");
  free(wide);
  return file;
}
#endif

static FILE *open_file(const char *path) {
#ifdef _WIN32
  /* A path from the command line or from os.getenv is in the ANSI code page, which fopen takes. */
  FILE *file = open_utf8(path);
  if (file != NULL) {
    return file;
  }
#endif
  return fopen(path, "rb");
}

/* Looks at one byte only, so that a huge file is refused at once. A pipe cannot seek, and gives false. */
static bool has_byte_at(FILE *file, long offset) {
  if (fseek(file, offset, SEEK_SET) != 0) {
    return false;
  }
  bool has_byte = fgetc(file) != EOF;
  rewind(file);
  return has_byte;
}

/* Stops at the end of the file, or after `most` bytes. Returns 0, or an error number. */
static int read_bytes(reading *read, size_t most) {
  for (size_t capacity = FIRST_CAPACITY; read->size < most && !feof(read->file); capacity *= 2) {
    size_t wanted = capacity < most ? capacity : most;
    char *grown = realloc(read->bytes, wanted);
    if (grown == NULL) {
      return ENOMEM;
    }
    read->bytes = grown;
    read->size += fread(grown + read->size, 1, wanted - read->size, read->file);
    if (ferror(read->file)) {
      return errno != 0 ? errno : EIO;
    }
  }
  return 0;
}

static void release(reading *read) {
  if (read->file != NULL) {
    (void)fclose(read->file);
  }
  free(read->bytes);
  *read = (reading){0};
}

static int l_release(lua_State *L) {
  release(luaL_checkudata(L, 1, READING_TYPE));
  return 0;
}

static reading *push_reading(lua_State *L) {
  reading *read = lua_newuserdata(L, sizeof(reading));
  *read = (reading){0};
  luaL_getmetatable(L, READING_TYPE);
  lua_setmetatable(L, -2);
  return read;
}

static int push_failure(lua_State *L, const char *cause) {
  lua_pushnil(L);
  lua_pushstring(L, cause);
  return 2;
}

/* C11 has no other portable way to the text, and Lua's own io.open gets it so on every thread. */
static int push_system_failure(lua_State *L, int error) {
  return push_failure(L, strerror(error)); /* NOLINT(concurrency-mt-unsafe) */
}

static int push_contents(lua_State *L, reading *read, int limit) {
  if (has_byte_at(read->file, limit)) {
    return push_failure(L, "too big");
  }
  int error = read_bytes(read, (size_t)limit + 1);
  if (error != 0) {
    return push_system_failure(L, error);
  }
  if (read->size > (size_t)limit) {
    return push_failure(L, "too big");
  }
  lua_pushlstring(L, read->bytes, read->size);
  return 1;
}

static int l_read_file(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  int limit = sf_check_integer(L, 2, "maxBytes", 0, LARGEST_LIMIT);
  reading *read = push_reading(L);
  read->file = open_file(path);
  if (read->file == NULL) {
    return push_system_failure(L, errno);
  }
  int result_count = push_contents(L, read, limit);
  release(read);
  return result_count;
}

void sf_open_file_functions(lua_State *L) {
  luaL_newmetatable(L, READING_TYPE);
  lua_pushcfunction(L, l_release);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);

  lua_pushcfunction(L, l_read_file);
  lua_setfield(L, -2, "readFile");
}
