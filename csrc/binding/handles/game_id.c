#include "binding/handles/game_id.h"

#include "binding/values/errors.h"
#include "binding/values/lookup.h"

#include <string.h>

/* Every Lua holds the whole numbers below this exactly. */
#define INTEGER_LIMIT 0x1p53

sf_game_id sf_check_game_id(lua_State *L, int index) {
  sf_game_id id = {.kind = SF_STRING_ID};
  if (lua_type(L, index) == LUA_TSTRING) {
    id.text = lua_tolstring(L, index, &id.length);
    if (id.length > SF_MAX_ID_LENGTH) {
      sf_fail(L, "id is too long: it may have %d bytes", SF_MAX_ID_LENGTH);
    }
    return id;
  }
  double number = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !(fabs(number) < INTEGER_LIMIT) || number != floor(number)) {
    sf_fail_value(L, index, "id", "a string, or a whole number below 2^53");
  }
  return (sf_game_id){.kind = SF_INTEGER_ID, .integer = (int64_t)number};
}

sf_game_id sf_push_id_key(lua_State *L, int table) {
  if (sf_push_key(L, table, "id")) {
    return sf_check_game_id(L, -1);
  }
  lua_pushnil(L);
  return (sf_game_id){.kind = SF_NO_ID};
}

void sf_check_id_is_free(lua_State *L, const sf_world *world, const sf_game_id *id) {
  if (sf_find_by_game_id(world, id) != NULL) {
    char text[SF_ID_DESCRIPTION_SIZE];
    sf_fail(L, "the world already has an object with the id %s", sf_describe_game_id(id, text));
  }
}

/* The text is copied first, since pushing may run a finaliser that destroys its object. */
void sf_push_game_id(lua_State *L, const sf_game_id *id) {
  if (id->kind == SF_STRING_ID) {
    char text[SF_MAX_ID_LENGTH];
    lua_pushlstring(L, memcpy(text, id->text, id->length), id->length);
  } else if (id->kind == SF_INTEGER_ID) {
#if LUA_VERSION_NUM == 501
    lua_pushnumber(L, (double)id->integer);
#else
    lua_pushinteger(L, id->integer);
#endif
  } else {
    lua_pushnil(L);
  }
}
