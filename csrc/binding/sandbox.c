/* Runs a mod's function within budgets of instructions, queries and memory. A debug hook counts the
 * instructions, and an allocator counts the memory. What the mod can reach is decided in
 * lua/surefoot/sandbox. The host is the code that is not the mod's: surefoot and the game. */
#include "binding/sandbox.h"

#include "binding/handles/handle.h"
#include "binding/traversal/table_sizes.h"
#include "binding/traversal/traversal.h"
#include "binding/values/errors.h"
#include "world/meter.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
  HOOK_PERIOD = 200,   /* The hook runs once in this many instructions. */
  HOST_CALL_COST = 20, /* in instructions */
  MAX_MOD_MESSAGE = 300,
  MAX_FRAMES_SEARCHED = 32,
  LEAST_STRING_TABLE = 1 << 15, /* In bytes. A smaller table of strings is too small to matter. */
  LARGEST_BLOCK_BUDGETS = 8,    /* A single block larger than this many memory budgets is refused. */
};

/* Lua's own `next` is free, so sorting must be cheap, or a mod that calls `next(t)` often would not fit. */
static const double KEYS_SORTED_PER_INSTRUCTION = 32;

static const char OUT_OF_INSTRUCTIONS[] = "it ran for too long, and used up its budget of instructions";
static const char OUT_OF_QUERIES[] = "it used up its budget of queries";
static const char OUT_OF_WORK[] =
    "its queries searched too much of the world, and used up its budget of queryWork";
static const char OUT_OF_MEMORY[] = "it used up its budget of memory";

/* One call of a mod's function. */
typedef struct sandbox {
  lua_State *L;
  const char *source;                   /* the mod's chunk name */
  double instructions, queries, memory; /* what is left of each */
  sf_meter meter;                       /* and of queryWork */
  sf_world *metered_world;              /* the world that has the meter now, or NULL */
  double largest_block, allocated;
  const char *overrun; /* the message for the budget that ran out, or NULL */
  bool is_in_host, has_excused_block;
  bool has_large_block; /* one was allocated in the last instruction, perhaps for a table */
  bool is_collecting;   /* whether the garbage collector runs, outside finalisers */
  int sort_depth;       /* how many calls of table.sort are under way */
  sf_traversals traversals;
} sandbox;

/* The user data of allocate_in_budget, which is how the hook finds the call under way. Lua 5.5 frees a long
 * string through the allocator that made it, so this must outlive the call. It is a userdata in the registry,
 * and a state that closes frees its newer objects first. */
typedef struct allocator {
  sandbox *call;      /* the innermost one, or NULL */
  lua_Alloc allocate; /* the Lua state's own allocator */
  void *data;
} allocator;

/* The upvalues of l_run_sandboxed. l_next has the first of them too. */
#define TRAVERSAL_STORE lua_upvalueindex(1)
#define MESSAGE_HANDLER lua_upvalueindex(2)
#define ALLOCATOR lua_upvalueindex(3)

static void *allocate_in_budget(void *data, void *block, size_t old_size, size_t size);

static sandbox *current(lua_State *L) {
  void *data;
  return lua_getallocf(L, &data) == allocate_in_budget ? ((allocator *)data)->call : NULL;
}

static bool is_collector_running(lua_State *L) {
  return lua_gc(L, LUA_GCISRUNNING, 0) == 1;
}

/* The game's finalisers may run at any allocation, and must not be charged to the mod. Lua stops the
 * collector while one runs, which is how this tells. Plain Lua 5.1 cannot say, so there they count. */
static bool is_in_finaliser(const void *call) {
  const sandbox *s = call;
  return s->is_collecting && !is_collector_running(s->L);
}

/* The game's code may stop or start the collector during a mod's call. On LuaJIT, a "step" starts it too. So
 * this is called wherever it is sure that no finaliser is running. */
static void note_collector(sandbox *s) {
  s->is_collecting = is_collector_running(s->L);
}

static bool is_mod_running(const sandbox *s) {
  return s != NULL && !s->is_in_host && !is_in_finaliser(s);
}

static const char *find_overrun(const sandbox *s) {
  if (s->instructions < 0) {
    return OUT_OF_INSTRUCTIONS;
  }
  return s->queries < 0 ? OUT_OF_QUERIES : s->meter.work_left < 0 ? OUT_OF_WORK : NULL;
}

static void raise_any_overrun(lua_State *L, sandbox *s) {
  if (s->overrun == NULL) {
    s->overrun = find_overrun(s);
  }
  if (s->overrun != NULL) {
    lua_pushstring(L, s->overrun);
    lua_error(L);
  }
}

static void count_instructions(lua_State *L, lua_Debug *frame);

/* The hook has come early, and now goes back to its period. */
static void note_large_block(sandbox *s, lua_Debug *frame) {
  s->has_large_block = false;
  lua_sethook(s->L, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
  s->is_in_host = true;
  s->instructions -= sf_note_growth(s->L, frame) / KEYS_SORTED_PER_INSTRUCTION;
  s->is_in_host = false;
}

static void count_instructions(lua_State *L, lua_Debug *frame) {
  sandbox *s = current(L);
  if (s == NULL) {
    /* A coroutine that the game made in a callback has inherited the hook. */
    lua_sethook(L, NULL, 0, 0);
    return;
  }
  if (L == s->L) {
    note_collector(s); /* Lua calls no hook in a finaliser, except on a coroutine that it resumes. */
  }
  if (is_mod_running(s)) {
    if (s->has_large_block && L == s->L) {
      note_large_block(s, frame);
    } else {
      s->instructions -= HOOK_PERIOD;
    }
    raise_any_overrun(L, s);
  }
}

/* Any new string may double Lua's table of all strings, which may be huge through no fault of the mod. So
 * one large block whose size is a power of two is free in each call. */
static bool excuse_string_table(sandbox *s, size_t size) {
  bool is_excused = !s->has_excused_block && size >= LEAST_STRING_TABLE && (size & (size - 1)) == 0;
  s->has_excused_block |= is_excused;
  return is_excused;
}

/* A block that overruns the budget is granted, and the mod is stopped at its next instruction, so that
 * the error has a line number. A huge block is refused, but not with the 5.1 API: a refusal can corrupt
 * LuaJIT's stack. */
static void *allocate_in_budget(void *data, void *block, size_t old_size, size_t size) {
  const allocator *own = data;
  sandbox *s = own->call;
  double growth = (double)size - (block != NULL ? (double)old_size : 0);
  if (growth > 0 && is_mod_running(s)) {
    s->allocated += growth;
    s->memory -= excuse_string_table(s, size) ? 0 : growth;
    if (size >= SF_LARGE_TABLE_BYTES) {
      s->has_large_block = true;
      lua_sethook(s->L, count_instructions, LUA_MASKCOUNT, 1);
    }
    if (s->memory < 0) {
      s->overrun = OUT_OF_MEMORY;
      lua_sethook(s->L, count_instructions, LUA_MASKCOUNT, 1);
      if (LUA_VERSION_NUM > 501 && growth > s->largest_block) {
        return NULL;
      }
    }
  }
  return own->allocate(own->data, block, old_size, size);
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
  lua_pushlstring(L, message, length < MAX_MOD_MESSAGE ? length : MAX_MOD_MESSAGE);
  lua_Debug frame;
  for (int level = 0; level < MAX_FRAMES_SEARCHED && lua_getstack(L, level, &frame); level++) {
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

static void remove_meter(sandbox *s) {
  if (s->metered_world != NULL) {
    s->metered_world->meter = NULL;
    s->metered_world = NULL;
  }
}

/* Calls lua_pcall with the hook and the allocator in place, and then puts back the game's own. */
static int call_within_budgets(sandbox *s, allocator *own, int argument_count, int message_handler) {
  lua_State *L = s->L;
  lua_Hook hook = lua_gethook(L);
  int hook_mask = lua_gethookmask(L), hook_count = lua_gethookcount(L);
  void *data;
  lua_Alloc allocate = lua_getallocf(L, &data);
  sandbox *outer = own->call;
  if (outer == NULL) {
    *own = (allocator){.allocate = allocate, .data = data};
  } else {
    s->traversals.depth = outer->traversals.depth + 1;
  }
  own->call = s;
  lua_setallocf(L, allocate_in_budget, own);
  lua_sethook(L, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
  int status = lua_pcall(L, argument_count, 1, message_handler);
  lua_sethook(L, hook, hook_mask, hook_count);
  lua_setallocf(L, allocate, data);
  own->call = outer;
  remove_meter(s);
  return status;
}

/* Returns whether the call succeeded, its result or message, and the bytes that it allocated. */
static int l_run_sandboxed(lua_State *L) {
  enum { ARG_SOURCE = 1, ARG_INSTRUCTIONS, ARG_QUERIES, ARG_QUERY_WORK, ARG_MEMORY, ARG_MOD_FUNCTION };
  sandbox s = {.L = L, .source = luaL_checkstring(L, ARG_SOURCE)};
  s.instructions = luaL_checknumber(L, ARG_INSTRUCTIONS);
  s.queries = luaL_checknumber(L, ARG_QUERIES);
  s.meter = (sf_meter){luaL_checknumber(L, ARG_QUERY_WORK), is_in_finaliser, &s};
  s.memory = luaL_checknumber(L, ARG_MEMORY);
  s.largest_block = LARGEST_BLOCK_BUDGETS * s.memory;
  note_collector(&s);
  luaL_checktype(L, ARG_MOD_FUNCTION, LUA_TFUNCTION);
  /* The message handler, l_describe_error, takes the place of an argument that has been read. */
  lua_pushvalue(L, MESSAGE_HANDLER);
  lua_replace(L, ARG_MEMORY);

  allocator *own = lua_touserdata(L, ALLOCATOR);
  int status = call_within_budgets(&s, own, lua_gettop(L) - ARG_MOD_FUNCTION, ARG_MEMORY);
  sf_end_traversals(L, &s.traversals, TRAVERSAL_STORE);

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

/* Calls `function(object, ...)` outside the budgets, at a price in queries. The mod can pass no function
 * or table, and a result that is not simple becomes nil. An error ends the mod's call, which has no way to
 * catch it. */
static int l_call_host(lua_State *L) {
  enum { ARG_PRICE = 1, ARG_HOST_FUNCTION, ARG_OBJECT };
  sandbox *s = check_current(L);
  luaL_checkany(L, ARG_OBJECT);
  for (int i = ARG_OBJECT + 1; i <= lua_gettop(L); i++) {
    if (!is_simple(L, i) && lua_type(L, i) != LUA_TUSERDATA) {
      sf_fail_value(L, i, "an argument", "a number, a string, a boolean or a shape");
    }
  }
  s->queries -= lua_tonumber(L, ARG_PRICE);
  s->instructions -= HOST_CALL_COST;
  raise_any_overrun(L, s);
  s->is_in_host = true;
  lua_call(L, lua_gettop(L) - ARG_HOST_FUNCTION, LUA_MULTRET);
  s->is_in_host = false;
  note_collector(s);
  remove_meter(s);
  raise_any_overrun(L, s);
  int count = lua_gettop(L) - ARG_PRICE;
  luaL_checkstack(L, 1, NULL);
  for (int i = ARG_HOST_FUNCTION; i < ARG_HOST_FUNCTION + count; i++) {
    if (!is_simple(L, i)) {
      lua_pushnil(L);
      lua_replace(L, i);
    }
  }
  return count;
}

/* For a function that callHost has called. Until it returns, the mod pays for the work of all queries in this
 * character's world. The world is in the middle of a call, so its handle outlives the meter. */
static int l_meter_queries(lua_State *L) {
  sandbox *s = check_current(L);
  sf_world *world = sf_check_controller(L)->object.world;
  remove_meter(s);
  world->meter = &s->meter;
  s->metered_world = world;
  return 0;
}

/* Charges in advance for work that will be done in C, where the hook cannot see it or stop it. */
static int l_charge(lua_State *L) {
  sandbox *s = check_current(L);
  double instructions = luaL_checknumber(L, 1), bytes = luaL_optnumber(L, 2, 0);
  s->instructions -= instructions > 0 ? instructions : 0;
  s->overrun = bytes > s->memory ? OUT_OF_MEMORY : s->overrun;
  raise_any_overrun(L, s);
  return 0;
}

void sf_refund_instructions(lua_State *L, double count) {
  sandbox *s = current(L);
  if (is_mod_running(s)) {
    s->instructions += count;
  }
}

int *sf_mod_sort_depth(lua_State *L) {
  return &check_current(L)->sort_depth;
}

static int l_is_mod_running(lua_State *L) {
  lua_pushboolean(L, is_mod_running(current(L)));
  return 1;
}

/* A mod pays for the keys that are sorted. It does not pay for the store's memory, because whether that must
 * grow depends on earlier calls. */
static int l_next(lua_State *L) {
  sandbox *s = check_current(L);
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  if (lua_type(L, 2) == LUA_TNUMBER && isnan(lua_tonumber(L, 2))) {
    sf_fail_value(L, 2, "the key given to next", "a key of the table");
  }
  double work_before = s->traversals.work;
  bool was_in_host = s->is_in_host;
  s->is_in_host = true;
  int result_count = sf_next_in_order(L, &s->traversals, TRAVERSAL_STORE);
  s->is_in_host = was_in_host;
  s->instructions -= (s->traversals.work - work_before) / KEYS_SORTED_PER_INSTRUCTION;
  raise_any_overrun(L, s);
  return result_count;
}

/* Its upvalue is l_next. An object of the game's may have its own __pairs, on the Luas that know it. */
static int l_pairs(lua_State *L) {
  if (LUA_VERSION_NUM > 501 && !lua_isnone(L, 1) && luaL_getmetafield(L, 1, "__pairs")) {
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static void push_allocator(lua_State *L) {
  static const char REGISTRY_KEY[] = "surefoot.allocator";
  lua_getfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    *(allocator *)lua_newuserdata(L, sizeof(allocator)) = (allocator){.call = NULL};
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  }
}

void sf_open_sandbox_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"callHost", l_call_host},
                                       {"charge", l_charge},
                                       {"isModRunning", l_is_mod_running},
                                       {"meterQueries", l_meter_queries},
                                       {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
  sf_open_table_sizes(L);
  int module = lua_gettop(L);

  lua_newtable(L); /* the store */
  lua_pushvalue(L, -1);
  lua_pushcfunction(L, l_describe_error);
  push_allocator(L);
  lua_pushcclosure(L, l_run_sandboxed, 3);
  lua_setfield(L, module, "runSandboxed");

  lua_pushcclosure(L, l_next, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, module, "nextInOrder");
  lua_pushcclosure(L, l_pairs, 1);
  lua_setfield(L, module, "pairsInOrder");
}
