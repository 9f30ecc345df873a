#include "binding/traversal/table_sizes.h"

/* The registry's key for a table with weak keys, from each large table to its room. */
#define ROOMS "surefoot.tableRooms"
/* A key is much slower to scan than an empty place, so its price covers this many. */
#define PLACES_PER_KEY 16.0

void sf_open_table_sizes(lua_State *L) {
  if (luaL_newmetatable(L, ROOMS)) {
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
  }
  lua_pop(L, 1);
}

/* Notes that the table has at least this much room, and returns the most that it is known to have had. */
static double note_room(lua_State *L, int table, double room) {
  lua_getfield(L, LUA_REGISTRYINDEX, ROOMS);
  lua_pushvalue(L, table);
  lua_rawget(L, -2);
  double known = lua_tonumber(L, -1);
  if (room > known && room >= SF_LARGE_TABLE_KEYS) {
    lua_pushvalue(L, table);
    lua_pushnumber(L, room);
    lua_rawset(L, -4);
  }
  lua_pop(L, 2);
  return room > known ? room : known;
}

double sf_note_scan(lua_State *L, int table, int key_count) {
  double unpaid = note_room(L, table, key_count) - PLACES_PER_KEY * key_count;
  return unpaid > 0 ? unpaid * SF_EMPTY_PLACE_WORK : 0;
}

/* Lua gives a table room for a power of two of keys. */
static double room_for(int key_count) {
  double room = 1;
  while (room < key_count) {
    room *= 2;
  }
  return room;
}

/* Pops a value, and scans it if it is a table. Returns the work. */
static double note_value(lua_State *L) {
  int table = lua_gettop(L), key_count = 0;
  double work = 0;
  if (lua_istable(L, table)) {
    for (lua_pushnil(L); lua_next(L, table) != 0; key_count++) {
      lua_pop(L, 1);
    }
    work = key_count * SF_SCAN_WORK + sf_note_scan(L, table, key_count);
    note_room(L, table, room_for(key_count));
  }
  lua_pop(L, 1);
  return work;
}

double sf_note_growth(lua_State *L, lua_Debug *frame) {
  double work = 0;
  for (int i = 1; lua_getlocal(L, frame, i) != NULL; i++) {
    work += note_value(L);
  }
  lua_getinfo(L, "f", frame);
  for (int i = 1; lua_getupvalue(L, -1, i) != NULL; i++) {
    work += note_value(L);
  }
  lua_pop(L, 1);
  return work;
}
