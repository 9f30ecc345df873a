/* Runs a mod's function within budgets. What the mod can reach is decided in Lua, under surefoot/sandbox. */
#include "binding/types.h"

#include <string.h>

enum {
  HOOK_PERIOD = 200,   /* instructions */
  HOST_CALL_COST = 20, /* in instructions */
  MAX_MESSAGE = 300,
  MAX_LEVELS_SEARCHED = 32,
  LEAST_STRING_TABLE = 1 << 15, /* bytes; a smaller one is too small to matter */
  REFUSED_BUDGETS = 8,
};

static const char OUT_OF_INSTRUCTIONS[] = "it ran for too long, and used up its budget of instructions";
static const char OUT_OF_QUERIES[] = "it used up its budget of queries";
static const char OUT_OF_MEMORY[] = "it used up its budget of memory";

/* The call under way. It is the allocator's user data, which is how the hook finds it. */
typedef struct sandbox {
  lua_State *L;
  const char *source;                   /* the mod's chunk name */
  double instructions, queries, memory; /* what is left of each */
  double largest_block, allocated;
  const char *overrun;
  bool is_in_host, has_excused_block;
  int collector_state;
  lua_Alloc allocate;
  void *allocator_data;
} sandbox;

static void *allocate_in_budget(void *data, void *block, size_t old_size, size_t size);

static sandbox *current(lua_State *L) {
  void *data;
  return lua_getallocf(L, &data) == allocate_in_budget ? data : NULL;
}

/* The game's finalisers may run at any allocation, and the collector is stopped while they do. */
static bool is_mod_running(const sandbox *s) {
  return s != NULL && !s->is_in_host && lua_gc(s->L, LUA_GCISRUNNING, 0) == s->collector_state;
}

static void raise_any_overrun(lua_State *L, sandbox *s) {
  if (s->overrun == NULL) {
    s->overrun = s->instructions < 0 ? OUT_OF_INSTRUCTIONS : s->queries < 0 ? OUT_OF_QUERIES : NULL;
  }
  if (s->overrun != NULL) {
    lua_pushstring(L, s->overrun);
    lua_error(L);
  }
}

static void count_instructions(lua_State *L, lua_Debug *frame) {
  (void)frame;
  sandbox *s = current(L);
  if (s == NULL) {
    /* A coroutine that the game made in a callback has inherited the hook. */
    lua_sethook(L, NULL, 0, 0);
  } else if (is_mod_running(s)) {
    s->instructions -= HOOK_PERIOD;
    raise_any_overrun(L, s);
  }
}

/* Any new string may double Lua's table of all strings, which is the game's and may be huge. */
static bool excuse_string_table(sandbox *s, size_t size) {
  bool is_excused = !s->has_excused_block && size >= LEAST_STRING_TABLE && (size & (size - 1)) == 0;
  s->has_excused_block |= is_excused;
  return is_excused;
}

/* A block that overruns the budget is granted, and the mod is stopped at its next instruction, which gives
 * the error a line. Only Lua 5.4 is refused a huge one: LuaJIT can corrupt its stack when that happens. */
static void *allocate_in_budget(void *data, void *block, size_t old_size, size_t size) {
  sandbox *s = data;
  double growth = (double)size - (block != NULL ? (double)old_size : 0);
  if (growth > 0 && is_mod_running(s)) {
    s->allocated += growth;
    s->memory -= excuse_string_table(s, size) ? 0 : growth;
    if (s->memory < 0) {
      s->overrun = OUT_OF_MEMORY;
      lua_sethook(s->L, count_instructions, LUA_MASKCOUNT, 1);
      if (LUA_VERSION_NUM > 501 && growth > s->largest_block) {
        return NULL;
      }
    }
  }
  return s->allocate(s->allocator_data, block, old_size, size);
}

/* Turns the error into a short string that begins with the mod's file and line, if a frame has those.
 * It never calls `tostring`, and so runs none of the mod's code. */
static int l_describe_error(lua_State *L) {
  sandbox *s = current(L);
  if (s == NULL) {
    return 1;
  }
  s->is_in_host = true;
  if (!lua_isstring(L, 1)) {
    lua_pushfstring(L, "it raised an error that is a %s", luaL_typename(L, 1));
  }
  size_t length;
  const char *message = lua_tolstring(L, -1, &length);
  lua_pushlstring(L, message, length < MAX_MESSAGE ? length : MAX_MESSAGE);
  lua_Debug frame;
  for (int level = 0; level < MAX_LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
    if (lua_getinfo(L, "Sl", &frame) && strcmp(frame.source, s->source) == 0) {
      size_t name_length = strlen(frame.short_src);
      if (strncmp(message, frame.short_src, name_length) != 0 || message[name_length] != ':') {
        lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, lua_tostring(L, -1));
      }
      break;
    }
  }
  return 1;
}

/* Returns whether the call succeeded, its result or message, and the bytes that it allocated. */
static int l_run_sandboxed(lua_State *L) {
  enum { SOURCE = 1, INSTRUCTIONS, QUERIES, MEMORY, FUNCTION };
  sandbox s = {.L = L, .source = luaL_checkstring(L, SOURCE)};
  s.instructions = luaL_checknumber(L, INSTRUCTIONS);
  s.queries = luaL_checknumber(L, QUERIES);
  s.memory = luaL_checknumber(L, MEMORY);
  s.largest_block = REFUSED_BUDGETS * s.memory;
  s.collector_state = lua_gc(L, LUA_GCISRUNNING, 0);
  luaL_checktype(L, FUNCTION, LUA_TFUNCTION);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_replace(L, MEMORY);

  lua_Hook hook = lua_gethook(L);
  int hook_mask = lua_gethookmask(L), hook_count = lua_gethookcount(L);
  s.allocate = lua_getallocf(L, &s.allocator_data);
  lua_setallocf(L, allocate_in_budget, &s);
  lua_sethook(L, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
  int status = lua_pcall(L, lua_gettop(L) - FUNCTION, 1, MEMORY);
  lua_sethook(L, hook, hook_mask, hook_count);
  lua_setallocf(L, s.allocate, s.allocator_data);

  if (status != LUA_ERRRUN && s.overrun != NULL) {
    lua_pushstring(L, s.overrun);
  }
  lua_pushboolean(L, status == 0 && s.overrun == NULL);
  lua_insert(L, -2);
  lua_pushnumber(L, s.allocated);
  return 3;
}

static sandbox *check_current(lua_State *L) {
  sandbox *s = current(L);
  if (s == NULL) {
    sf_fail(L, "this may be called only while a mod runs");
  }
  return s;
}

static bool is_simple(lua_State *L, int index) {
  int type = lua_type(L, index);
  return type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN || type == LUA_TNIL;
}

/* Calls `function(object, ...)` outside the budgets, at a price in queries. No code goes in, and no object
 * comes out. An error ends the mod's call, which has no way to catch it. */
static int l_call_host(lua_State *L) {
  enum { QUERIES = 1, FUNCTION, OBJECT };
  sandbox *s = check_current(L);
  luaL_checkany(L, OBJECT);
  for (int i = OBJECT + 1; i <= lua_gettop(L); i++) {
    if (!is_simple(L, i) && lua_type(L, i) != LUA_TUSERDATA) {
      sf_fail_value(L, i, "an argument", "a number, a string, a boolean or a shape");
    }
  }
  s->queries -= lua_tonumber(L, QUERIES);
  s->instructions -= HOST_CALL_COST;
  raise_any_overrun(L, s);
  s->is_in_host = true;
  lua_call(L, lua_gettop(L) - FUNCTION, LUA_MULTRET);
  s->is_in_host = false;
  int count = lua_gettop(L) - QUERIES;
  luaL_checkstack(L, 1, NULL);
  for (int i = FUNCTION; i < FUNCTION + count; i++) {
    if (!is_simple(L, i)) {
      lua_pushnil(L);
      lua_replace(L, i);
    }
  }
  return count;
}

/* For work that is about to be done in C, where the hook cannot see it or stop it. */
static int l_charge(lua_State *L) {
  sandbox *s = check_current(L);
  double instructions = luaL_checknumber(L, 1), bytes = luaL_optnumber(L, 2, 0);
  s->instructions -= instructions > 0 ? instructions : 0;
  s->overrun = bytes > s->memory ? OUT_OF_MEMORY : s->overrun;
  raise_any_overrun(L, s);
  return 0;
}

static int l_is_mod_running(lua_State *L) {
  lua_pushboolean(L, is_mod_running(current(L)));
  return 1;
}

void sf_open_sandbox_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"callHost", l_call_host}, {"charge", l_charge}, {"isModRunning", l_is_mod_running}, {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
  lua_pushcfunction(L, l_describe_error);
  lua_pushcclosure(L, l_run_sandboxed, 1);
  lua_setfield(L, -2, "runSandboxed");
}
