/* A Lua module for the safety specs: it makes allocations fail, counts them, and starts threads.
 * It needs ELF. See processes.lua for how it is built. */
#define _GNU_SOURCE
#include <lauxlib.h>
#include <link.h>
#include <lualib.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* ---- Allocations ---- */

static struct { long count, first_failure, last_failure; } plan;

static bool fails(void) {
  plan.count++;
  return plan.count >= plan.first_failure && plan.count <= plan.last_failure;
}

void *real_new(size_t size) __asm__("_Znwm");
void *real_new_or_null(size_t size, const void *nothrow) __asm__("_ZnwmRKSt9nothrow_t");
void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");

static void *planned_malloc(size_t size) {
  return fails() ? NULL : malloc(size);
}

static void *planned_calloc(size_t count, size_t size) {
  return fails() ? NULL : calloc(count, size);
}

static void *planned_realloc(void *block, size_t size) {
  return fails() ? NULL : realloc(block, size);
}

/* The C library may call malloc for a sort, out of our sight. So each sort counts, but none fails. */
static void counted_qsort(void *items, size_t count, size_t size,
                          int (*compare)(const void *, const void *)) {
  plan.count++;
  qsort(items, count, size, compare);
}

static void *planned_new(size_t size) {
  if (fails()) {
    throw_bad_alloc();
  }
  return real_new(size);
}

static void *planned_new_or_null(size_t size, const void *nothrow) {
  return fails() ? NULL : real_new_or_null(size, nothrow);
}

static void redirect(const char *name, void **slot) {
  static const struct {
    const char *name;
    void *function;
  } PLANNED[] = {{"malloc", planned_malloc},   {"calloc", planned_calloc},
                 {"realloc", planned_realloc}, {"qsort", counted_qsort},
                 {"_Znwm", planned_new},       {"_ZnwmRKSt9nothrow_t", planned_new_or_null}};
  for (size_t i = 0; i < sizeof PLANNED / sizeof *PLANNED; i++) {
    size_t page = (size_t)getpagesize();
    if (strcmp(name, PLANNED[i].name) == 0 &&
        mprotect((void *)((size_t)slot / page * page), page, PROT_READ | PROT_WRITE) == 0) {
      *slot = PLANNED[i].function;
    }
  }
}

/* Changes the imports of surefoot's own modules alone. Bullet and Assimp keep the real functions. */
static void redirect_imports(const struct link_map *module) {
  size_t dynamic[DT_NUM] = {0};
  for (const ElfW(Dyn) *entry = module->l_ld; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag < DT_NUM) {
      dynamic[entry->d_tag] = entry->d_un.d_ptr;
    }
  }
  const ElfW(Rela) *imports = (const void *)dynamic[DT_JMPREL];
  const ElfW(Sym) *symbols = (const void *)dynamic[DT_SYMTAB];
  for (size_t i = 0; i < dynamic[DT_PLTRELSZ] / sizeof *imports; i++) {
    redirect((const char *)dynamic[DT_STRTAB] + symbols[ELF64_R_SYM(imports[i].r_info)].st_name,
             (void **)(module->l_addr + imports[i].r_offset));
  }
}

/* Takes a function, and the first and last allocation to fail. Returns the count, then as pcall does. */
static int call_with_plan(lua_State *L) {
  plan.count = 0;
  plan.first_failure = (long)lua_tointeger(L, 2);
  plan.last_failure = (long)lua_tointeger(L, 3);
  lua_settop(L, 1);
  bool has_returned = lua_pcall(L, 0, 1, 0) == 0;
  plan.last_failure = 0;
  lua_pushinteger(L, plan.count);
  lua_pushboolean(L, has_returned);
  lua_pushvalue(L, 1);
  return 3;
}

static int l_starve_modules(lua_State *L) {
  for (const struct link_map *module = _r_debug.r_map; module != NULL; module = module->l_next) {
    if (strstr(module->l_name, "surefoot/core.so") || strstr(module->l_name, "surefoot/importer.so")) {
      redirect_imports(module);
    }
  }
  return call_with_plan(L);
}

static lua_Alloc real_allocator;

/* Lua takes it that a block can always shrink. */
static void *planned_allocator(void *context, void *block, size_t old_size, size_t size) {
  bool grows = size > (block != NULL ? old_size : 0);
  return grows && fails() ? NULL : real_allocator(context, block, old_size, size);
}

static int l_starve_lua(lua_State *L) {
  void *context;
  real_allocator = lua_getallocf(L, &context);
  lua_setallocf(L, planned_allocator, context);
  int count = call_with_plan(L);
  lua_setallocf(L, real_allocator, context);
  return count;
}

/* ---- Threads ---- */

static void *run_state(void *L) {
  (void)lua_pcall(L, 0, 1, 0);
  return NULL;
}

/* Runs each source in a Lua state and a thread of its own. Returns the string or error that each gives. */
static int l_run_on_threads(lua_State *L) {
  int count = lua_gettop(L);
  lua_State *states[count];
  pthread_t threads[count];
  for (int i = 0; i < count; i++) {
    states[i] = luaL_newstate();
    luaL_openlibs(states[i]);
    if (luaL_loadstring(states[i], lua_tostring(L, i + 1)) != 0 ||
        pthread_create(&threads[i], NULL, run_state, states[i]) != 0) {
      abort();
    }
  }
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], NULL);
    lua_pushstring(L, lua_tostring(states[i], -1));
    lua_close(states[i]);
  }
  return count;
}

int luaopen_harness(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"starveModules", l_starve_modules},
                                       {"starveLua", l_starve_lua},
                                       {"runOnThreads", l_run_on_threads},
                                       {NULL, NULL}};
  lua_newtable(L);
#if LUA_VERSION_NUM == 501
  luaL_register(L, NULL, FUNCTIONS);
#else
  luaL_setfuncs(L, FUNCTIONS, 0);
#endif
  return 1;
}
