/* The store has one Lua table for each slot, called its list. A list keeps alive all that the slot points to:
 * the traversed table, the memory of the sorted keys, and from index 1 the keys themselves. */
#include "binding/traversal/traversal.h"

#include "base/vector.h"
#include "binding/traversal/table_sizes.h"

#include <limits.h>

enum { ARG_TABLE = 1, ARG_KEY, LIST };          /* places on the stack */
enum { LIST_TABLE = 0, LIST_SORTED_KEYS = -1 }; /* indices in a list */

static void push_list(lua_State *L, const sf_traversals *traversals, const sf_traversal_slot *slot,
                      int store) {
  int index = traversals->depth * SF_TRAVERSAL_SLOTS + (int)(slot - traversals->slots) + 1;
  lua_rawgeti(L, store, index);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, store, index);
  }
}

/* The slot's list is on top of the stack. With nil in place of false, Lua might shrink the list. */
static void free_slot(lua_State *L, sf_traversal_slot *slot) {
  for (int i = LIST_TABLE; slot->table != NULL && i <= slot->count; i++) {
    lua_pushboolean(L, 0);
    lua_rawseti(L, -2, i);
  }
  *slot = (sf_traversal_slot){.table = NULL};
}

/* A loop that is left early never frees its slot, so slots must be taken over. A slot with many keys is kept
 * for longer, or many short loops inside a long one would make it sort again at each step. */
static double worth_of(const sf_traversal_slot *slot) {
  return slot->last_used + slot->count;
}

/* Returns the table's own slot, or else the one that is worth least. */
static sf_traversal_slot *choose_slot(sf_traversals *traversals, const void *table) {
  sf_traversal_slot *chosen = traversals->slots;
  for (int i = 0; i < SF_TRAVERSAL_SLOTS; i++) {
    sf_traversal_slot *slot = &traversals->slots[i];
    if (slot->table == table) {
      return slot;
    }
    chosen = worth_of(slot) < worth_of(chosen) ? slot : chosen;
  }
  return chosen;
}

static sf_sort_key *reserve_sorted_keys(lua_State *L, int count) {
  size_t size = (size_t)count * sizeof(sf_sort_key);
  lua_rawgeti(L, LIST, LIST_SORTED_KEYS);
  sf_sort_key *keys = lua_touserdata(L, -1);
  if (keys == NULL || lua_rawlen(L, -1) < size) {
    keys = lua_newuserdata(L, size + size / 2);
    lua_rawseti(L, LIST, LIST_SORTED_KEYS);
  }
  lua_pop(L, 1);
  return keys;
}

static void fill_slot(lua_State *L, sf_traversal_slot *slot) {
  free_slot(L, slot);
  lua_pushvalue(L, ARG_TABLE);
  lua_rawseti(L, LIST, LIST_TABLE);
  slot->table = lua_topointer(L, ARG_TABLE);
  for (lua_pushnil(L); lua_next(L, ARG_TABLE) != 0; slot->count++) {
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, LIST, slot->count + 1);
  }
  slot->keys = reserve_sorted_keys(L, slot->count);
  for (int i = 0; i < slot->count; i++) {
    lua_rawgeti(L, LIST, i + 1);
    slot->keys[i] = sf_sort_key_at(L, -1);
    slot->keys[i].list_index = i + 1;
    lua_pop(L, 1);
  }
  sf_sort_keys(slot->keys, slot->count);
}

/* Whether the given key is the last of the slot's first `count` keys. */
static bool is_given_key(lua_State *L, const sf_traversal_slot *slot, int count) {
  if (count == 0) {
    return false;
  }
  lua_rawgeti(L, LIST, slot->keys[count - 1].list_index);
  bool is_same = lua_rawequal(L, -1, ARG_KEY);
  lua_pop(L, 1);
  return is_same;
}

/* Goes on from a key that a traversal has passed. That is nearly always the latest one. An earlier one comes
 * from an outer loop over the same table, or from a loop that has looked ahead. */
static bool resume(lua_State *L, sf_traversal_slot *slot) {
  bool is_appended =
      slot->appended > 0 && lua_type(L, ARG_KEY) == LUA_TNUMBER && lua_tonumber(L, ARG_KEY) == slot->appended;
  if (is_appended || is_given_key(L, slot, slot->passed)) {
    return true;
  }
  sf_sort_key key = sf_sort_key_at(L, ARG_KEY);
  slot->passed = sf_count_keys_up_to(slot->keys, slot->passed, &key);
  return is_given_key(L, slot, slot->passed);
}

/* Sorts the keys that the table has now, and finds the place of the given key, even if it was cleared. */
static void start(lua_State *L, sf_traversal_slot *slot) {
  fill_slot(L, slot);
  sf_sort_key key = sf_sort_key_at(L, ARG_KEY);
  slot->passed = sf_count_keys_up_to(slot->keys, slot->count, &key);
}

/* Charges for the empty places that a scan has passed, beyond those that a call gets for nothing. */
static void charge_empty_places(lua_State *L, sf_traversals *traversals, int key_count) {
  double paid = sf_max(traversals->empty_place_work, SF_FREE_EMPTY_PLACE_WORK);
  traversals->empty_place_work += sf_note_scan(L, ARG_TABLE, key_count);
  traversals->work += sf_max(traversals->empty_place_work - paid, 0);
}

/* Looks at every key for the first one. Returns the results of `next`. */
static int push_first_entry(lua_State *L, sf_traversals *traversals) {
  sf_sort_key first = {.kind = SF_KEY_OTHER};
  lua_pushnil(L);
  int found = lua_gettop(L);
  int key_count = 0;
  for (lua_pushnil(L); lua_next(L, ARG_TABLE) != 0; key_count++) {
    lua_pop(L, 1);
    sf_sort_key key = sf_sort_key_at(L, -1);
    if (lua_isnil(L, found) || sf_is_key_before(&key, &first)) {
      first = key;
      lua_pushvalue(L, -1);
      lua_replace(L, found);
    }
  }
  traversals->work += key_count * SF_SCAN_WORK;
  charge_empty_places(L, traversals, key_count);
  if (lua_isnil(L, found)) {
    return 1;
  }
  lua_pushvalue(L, found);
  lua_rawget(L, ARG_TABLE);
  return 2;
}

/* Whether the table has a key that it did not have when the slot was filled. */
static bool has_new_keys(lua_State *L, sf_traversals *traversals, const sf_traversal_slot *slot) {
  int new_keys = 0;
  for (lua_pushnil(L); lua_next(L, ARG_TABLE) != 0; new_keys++) {
    lua_pop(L, 1);
  }
  for (int i = 1; i <= slot->count; i++) {
    lua_rawgeti(L, LIST, i);
    lua_rawget(L, ARG_TABLE);
    new_keys -= !lua_isnil(L, -1);
    lua_pop(L, 1);
  }
  traversals->work += slot->count * SF_SCAN_WORK;
  return new_keys > 0;
}

/* A loop may append to its own list, as a flood fill does. So after the last number that was sorted, the next
 * index is tried. Pushes it and its value, or returns false. */
static bool push_appended_entry(lua_State *L, sf_traversal_slot *slot) {
  bool has_numbers_left = slot->passed < slot->count && slot->keys[slot->passed].kind == SF_KEY_NUMBER;
  double index = lua_type(L, ARG_KEY) == LUA_TNUMBER ? lua_tonumber(L, ARG_KEY) : 0;
  slot->appended = 0;
  if (has_numbers_left || index < 1 || index >= INT_MAX || index != (int)index) {
    return false;
  }
  lua_pushinteger(L, (int)index + 1);
  lua_rawgeti(L, ARG_TABLE, (int)index + 1);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 2);
    return false;
  }
  slot->appended = (int)index + 1;
  return true;
}

/* Pushes the next key that has not been cleared, and its value. Returns false at the end. */
static bool push_next_entry(lua_State *L, sf_traversals *traversals, sf_traversal_slot *slot) {
  while (slot->passed < slot->count) {
    lua_rawgeti(L, LIST, slot->keys[slot->passed++].list_index);
    lua_pushvalue(L, -1);
    lua_rawget(L, ARG_TABLE);
    if (!lua_isnil(L, -1)) {
      return true;
    }
    lua_pop(L, 2);
    traversals->work++;
  }
  return false;
}

int sf_next_in_order(lua_State *L, sf_traversals *traversals, int store) {
  const void *table = lua_topointer(L, ARG_TABLE);
  sf_traversal_slot *slot = choose_slot(traversals, table);
  push_list(L, traversals, slot, store);
  bool is_own_slot = slot->table == table;
  if (lua_isnil(L, ARG_KEY)) {
    if (is_own_slot && has_new_keys(L, traversals, slot)) {
      free_slot(L, slot);
    }
    return push_first_entry(L, traversals);
  }
  if (!is_own_slot || !resume(L, slot)) {
    start(L, slot);
    traversals->work += slot->count;
    charge_empty_places(L, traversals, slot->count);
  }
  slot->last_used = traversals->work;
  if (push_appended_entry(L, slot) || push_next_entry(L, traversals, slot)) {
    return 2;
  }
  free_slot(L, slot);
  lua_pushnil(L);
  return 1;
}

void sf_end_traversals(lua_State *L, sf_traversals *traversals, int store) {
  for (int i = 0; i < SF_TRAVERSAL_SLOTS; i++) {
    sf_traversal_slot *slot = &traversals->slots[i];
    if (slot->table != NULL) {
      push_list(L, traversals, slot, store);
      free_slot(L, slot);
      lua_pop(L, 1);
    }
  }
}
