#include "importer/gltf/tables.hpp"

namespace gltf {

namespace {

/* Up to here, a double holds every whole number. */
constexpr double MAX_EXACT_INTEGER = 9007199254740992.0;

void set_text(lua_State *L, const char *key, const std::string &text) {
  if (!text.empty()) {
    lua_pushlstring(L, text.data(), text.size());
    lua_setfield(L, -2, key);
  }
}

void set_integer(lua_State *L, const char *key, lua_Integer integer) {
  lua_pushinteger(L, integer);
  lua_setfield(L, -2, key);
}

void set_numbers(lua_State *L, const char *key, const std::vector<double> &numbers) {
  if (numbers.empty()) {
    return;
  }
  lua_createtable(L, (int)numbers.size(), 0);
  for (size_t i = 0; i < numbers.size(); i++) {
    lua_pushnumber(L, numbers[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, -2, key);
}

void push_plain_value(lua_State *L, const Token &token) {
  if (token.kind == Token::TEXT) {
    lua_pushlstring(L, token.text.data(), token.text.size());
  } else if (token.kind == Token::FLAG) {
    lua_pushboolean(L, token.number != 0);
  } else if (token.kind == Token::INTEGER && std::fabs(token.number) <= MAX_EXACT_INTEGER) {
    lua_pushinteger(L, (lua_Integer)token.number);
  } else if (token.kind == Token::NOTHING) {
    lua_pushnil(L);
  } else {
    lua_pushnumber(L, token.number);
  }
}

/* Returns the token after the value. */
const Token *push_value(lua_State *L, const Token *token) {
  const Token &head = *token++;
  if (head.kind != Token::LIST && head.kind != Token::OBJECT) {
    push_plain_value(L, head);
    return token;
  }
  luaL_checkstack(L, 4, nullptr);
  lua_newtable(L);
  for (int i = 1; i <= (int)head.number; i++) {
    if (head.kind == Token::OBJECT) {
      push_plain_value(L, *token++);
    } else {
      lua_pushinteger(L, i);
    }
    token = push_value(L, token);
    lua_rawset(L, -3);
  }
  return token;
}

/* The instances of a node share one table. `known` is the stack index of those tables, by item. */
void set_extras(lua_State *L, int known, int item, const std::vector<Token> &tokens) {
  lua_rawgeti(L, known, item);
  if (lua_isnil(L, -1) && !tokens.empty()) {
    lua_pop(L, 1);
    push_value(L, tokens.data());
    lua_pushvalue(L, -1);
    lua_rawseti(L, known, item);
  }
  lua_setfield(L, -2, "properties");
}

} // namespace

void push_nodes(lua_State *L, const Scene &scene, const std::vector<Node> &nodes) {
  lua_newtable(L);
  int known_extras = lua_gettop(L);
  lua_createtable(L, (int)nodes.size(), 0);
  for (size_t i = 0; i < nodes.size(); i++) {
    const Node &node = nodes[i];
    lua_newtable(L);
    set_text(L, "name", scene.file.model.nodes[(size_t)node.item].name);
    if (node.parent >= 0) {
      set_integer(L, "parent", node.parent + 1);
    }
    set_integer(L, "triangleCount", (lua_Integer)scene.triangle_count(node));
    set_numbers(L, "matrix", node.transform.matrix);
    set_numbers(L, "translation", node.transform.translation);
    set_numbers(L, "rotation", node.transform.rotation);
    set_numbers(L, "scale", node.transform.scale);
    set_extras(L, known_extras, node.item, scene.file.trimmed.node_extras[(size_t)node.item]);
    lua_rawseti(L, -2, (int)i + 1);
  }
}

void push_channels(lua_State *L, const std::vector<Channel> &channels) {
  lua_newtable(L);
  for (const Channel &channel : channels) {
    lua_newtable(L);
    set_text(L, "interpolation", channel.interpolation);
    set_numbers(L, "times", channel.times);
    set_numbers(L, "values", channel.values);
    lua_setfield(L, -2, channel.path.c_str());
  }
}

} // namespace gltf
