/* Writes a Lua table as bytes. */
#ifndef SF_BINDING_SNAPSHOT_TABLE_WRITE_H
#define SF_BINDING_SNAPSHOT_TABLE_WRITE_H

#include "binding/snapshot/table_codec.h"
#include "binding/values/errors.h"

enum { SF_NO_BYTE_LIMIT = INT32_MAX };

/* The key at which writing failed, for a message. It is empty if there is no such key, or it is no string. */
typedef struct sf_bad_key {
  char text[SF_MAX_QUOTED + 1];
} sf_bad_key;

/* A failure sets the archive's `problem`, and so does growing past `byte_limit`. This runs no Lua code, not
 * even a finaliser. */
sf_bad_key sf_write_table(sf_codec *codec, sf_archive *archive, int table, sf_role role, int byte_limit);

#endif
