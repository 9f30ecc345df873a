/* A mod's table.sort. That of Lua 5.3 and later may pick a pivot by the clock, so items that tie would end in
 * another order in each run. This quicksort always takes the median of the first, middle and last items. It
 * leaves ties as LuaJIT does, and as every Lua does in a list of up to 100 items. */
#include "binding/sort.h"

#include "binding/sandbox.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"

#include <limits.h>
#include <stdbool.h>

enum { ARG_LIST = 1, ARG_COUNT, ARG_IS_BEFORE, PIVOT }; /* places on the stack */

/* A comparison may sort another list. LuaJIT would let that go on until the C stack overflows. */
enum { MAX_NESTED_SORTS = 16 };

/* No item has this index, so it stands for the pivot. */
enum { THE_PIVOT = -1 };

static void push_item(lua_State *L, int index) {
  if (index == THE_PIVOT) {
    lua_pushvalue(L, PIVOT);
  } else {
    lua_pushinteger(L, index);
    lua_gettable(L, ARG_LIST);
  }
}

static bool is_before(lua_State *L, int item, int other) {
  lua_pushvalue(L, ARG_IS_BEFORE);
  push_item(L, item);
  push_item(L, other);
  lua_call(L, 2, 1);
  bool answer = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return answer;
}

static void swap(lua_State *L, int first, int second) {
  lua_pushinteger(L, second);
  push_item(L, first);
  lua_pushinteger(L, first);
  push_item(L, second);
  lua_settable(L, ARG_LIST);
  lua_settable(L, ARG_LIST);
}

/* Returns whether it had to swap them. */
static bool put_in_order(lua_State *L, int first, int second) {
  bool is_reversed = is_before(L, second, first);
  if (is_reversed) {
    swap(L, first, second);
  }
  return is_reversed;
}

/* The items at the two ends stop both searches, unless the comparison contradicts itself. */
static void check_inside(lua_State *L, bool is_inside) {
  if (!is_inside) {
    sf_fail(L, "invalid order function for sorting");
  }
}

/* The three items at low, middle and high are in order. Returns the index where the middle one ends. */
static int partition(lua_State *L, int low, int middle, int high) {
  push_item(L, middle);
  lua_replace(L, PIVOT);
  int parked = high - 1, left = low, right = parked;
  swap(L, middle, parked);
  for (;;) {
    for (left++; is_before(L, left, THE_PIVOT); left++) {
      check_inside(L, left < high);
    }
    for (right--; is_before(L, THE_PIVOT, right); right--) {
      check_inside(L, right > low);
    }
    if (right < left) {
      swap(L, parked, left);
      return left;
    }
    swap(L, left, right);
  }
}

/* It recurses only into the smaller side, so it is never more than 31 calls deep. */
static void sort_range(lua_State *L, int low, int high) { /* NOLINT(misc-no-recursion) */
  while (low < high) {
    int count = high - low + 1, middle = low + (high - low) / 2;
    put_in_order(L, low, high);
    if (count > 2 && !put_in_order(L, low, middle)) {
      put_in_order(L, middle, high);
    }
    if (count <= 3) {
      return;
    }
    int split = partition(L, low, middle, high);
    if (split - low < high - split) {
      sort_range(L, low, split - 1);
      low = split + 1;
    } else {
      sort_range(L, split + 1, high);
      high = split - 1;
    }
  }
}

static int l_sort_list(lua_State *L) {
  luaL_checktype(L, ARG_LIST, LUA_TTABLE);
  int count = sf_check_integer(L, ARG_COUNT, "the length of the list", 0, INT_MAX / 2);
  luaL_checktype(L, ARG_IS_BEFORE, LUA_TFUNCTION);
  lua_settop(L, PIVOT);
  int *depth = sf_mod_sort_depth(L);
  if (++*depth > MAX_NESTED_SORTS) {
    sf_fail(L, "table.sort is nested more than %d deep", MAX_NESTED_SORTS);
  }
  sort_range(L, 1, count);
  --*depth;
  return 0;
}

void sf_open_sort_function(lua_State *L) {
  lua_pushcfunction(L, l_sort_list);
  lua_setfield(L, -2, "sortList");
}
