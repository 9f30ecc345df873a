/* An edit is three items of the list: a table, a key and a value. Making it swaps that value with the
 * table's, so making it again undoes it. Keys are removed last, since putting one back could need memory. */
#include "binding/snapshot/edits.h"

enum { EDIT_TABLE = 1, EDIT_KEY, EDIT_VALUE, EDIT_SIZE = EDIT_VALUE };

/* The list holds this in place of nil, so that writing to it never needs memory. */
static void push_absence(const sf_codec *codec) {
  lua_pushlightuserdata(codec->L, (void *)codec);
}

static bool is_absence(const sf_codec *codec, int index) {
  return lua_islightuserdata(codec->L, index) && lua_touserdata(codec->L, index) == codec;
}

static void set_item(const sf_codec *codec, int list, int edit, int item) {
  if (lua_isnil(codec->L, -1)) {
    lua_pop(codec->L, 1);
    push_absence(codec);
  }
  lua_rawseti(codec->L, list, EDIT_SIZE * edit + item);
}

void sf_plan_edit(sf_codec *codec, int table) {
  int edit = codec->edit_count;
  lua_pushvalue(codec->L, table);
  set_item(codec, codec->edits, edit, EDIT_TABLE);
  lua_insert(codec->L, -2);
  set_item(codec, codec->edits, edit, EDIT_KEY);
  set_item(codec, codec->edits, edit, EDIT_VALUE);
  codec->edit_count++;
}

/* Pushes the table, the key and the value. Returns false, with nil for the value, for a removal. */
static bool push_edit(const sf_codec *codec, int list, int edit) {
  for (int item = EDIT_TABLE; item <= EDIT_VALUE; item++) {
    lua_rawgeti(codec->L, list, EDIT_SIZE * edit + item);
  }
  if (!is_absence(codec, -1)) {
    return true;
  }
  lua_pop(codec->L, 1);
  lua_pushnil(codec->L);
  return false;
}

/* The old value of a key that was not there is noted as the list itself, to tell it from a removal. */
static int l_make_edits(lua_State *L) {
  enum { ARG_CODEC = 1, ARG_LIST, TABLE, KEY, VALUE };
  sf_codec *codec = lua_touserdata(L, ARG_CODEC);
  for (; codec->edits_made < codec->edit_count; codec->edits_made++) {
    if (push_edit(codec, ARG_LIST, codec->edits_made)) {
      lua_pushvalue(L, KEY);
      lua_rawget(L, TABLE);
      if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushvalue(L, ARG_LIST);
      }
      lua_insert(L, KEY);
      lua_rawset(L, TABLE);
      set_item(codec, ARG_LIST, codec->edits_made, EDIT_VALUE);
    }
    lua_settop(L, ARG_LIST);
  }
  return 0;
}

/* The list must not keep the game's values alive. */
static void forget_edit(const sf_codec *codec, int edit) {
  for (int item = EDIT_TABLE; item <= EDIT_VALUE; item++) {
    lua_pushboolean(codec->L, 0);
    lua_rawseti(codec->L, codec->edits, EDIT_SIZE * edit + item);
  }
}

void sf_begin_edits(sf_codec *codec) {
  lua_State *L = codec->L;
  codec->edits_made = 0;
  lua_pushcfunction(L, l_make_edits);
  lua_pushvalue(L, codec->tables_seen - 1);
  lua_pushvalue(L, codec->edits);
  if (lua_pcall(L, 2, 0, 0) != 0) {
    sf_undo_edits(codec);
    lua_error(L);
  }
}

void sf_undo_edits(sf_codec *codec) {
  lua_State *L = codec->L;
  int top = lua_gettop(L);
  for (int edit = codec->edit_count - 1; edit >= 0; edit--) {
    if (edit < codec->edits_made && push_edit(codec, codec->edits, edit)) {
      if (lua_rawequal(L, -1, codec->edits)) {
        lua_pop(L, 1);
        lua_pushnil(L);
      }
      lua_rawset(L, top + 1);
    }
    lua_settop(L, top);
    forget_edit(codec, edit);
  }
}

void sf_finish_edits(sf_codec *codec) {
  lua_State *L = codec->L;
  int top = lua_gettop(L);
  for (int edit = 0; edit < codec->edit_count; edit++) {
    if (!push_edit(codec, codec->edits, edit)) {
      lua_rawset(L, top + 1);
    }
    lua_settop(L, top);
    forget_edit(codec, edit);
  }
}
