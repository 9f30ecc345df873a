/* Raises errors about the game's mistakes. Each points at the game's own line, not at a line of surefoot. */
#ifndef SF_BINDING_VALUES_ERRORS_H
#define SF_BINDING_VALUES_ERRORS_H

#include "binding/values/compat.h"

enum {
  SF_MAX_QUOTED = 40,         /* the bytes of a string or a key that a message repeats */
  SF_MAX_FRAMES_SKIPPED = 32, /* on the way up the call stack to the game's line */
};

/* To be called once for a Lua state, before any other function here. */
void sf_open_errors(lua_State *L);
/* Says that a chunk of Lua belongs to surefoot, so that errors point past it. */
void sf_mark_internal(lua_State *L, const char *chunk_name);

_Noreturn void sf_raise_at_caller(lua_State *L, const char *message);
/* The format is printf's. */
_Noreturn void sf_fail(lua_State *L, const char *format, ...);
/* Raises "<name> must be <expected>, got <the value at index>". */
_Noreturn void sf_fail_value(lua_State *L, int index, const char *name, const char *expected);
_Noreturn void sf_fail_range(lua_State *L, int index, const char *name, double low, double high);
_Noreturn void sf_fail_memory(lua_State *L);

#endif
