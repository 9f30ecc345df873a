/* A Lua error would skip destructors, and an exception must not reach Lua. So each function first does its
 * C++ work in `attempt`, which calls no Lua, and keeps the results in a userdata. Only then does it push
 * them. */
#include "importer/gltf/reader.h"

#include "importer/gltf/tables.hpp"

#include <cstdio>

namespace {

const char HOLDER_TYPE[] = "surefoot.importer.gltf";

/* Lua's value for an open file is one of these. Each call makes another that shares the scene, so a finaliser
 * cannot change or free what is being pushed. */
struct Holder {
  std::shared_ptr<gltf::Scene> scene;
  const std::vector<gltf::Node> *nodes = nullptr;
  gltf::Level level;
  std::vector<gltf::Channel> channels;
  std::string missing_file;
  char cause[512] = "";
};

Holder *&holder_at(lua_State *L, int index) {
  return *static_cast<Holder **>(luaL_checkudata(L, index, HOLDER_TYPE));
}

void release(Holder *&holder) {
  delete holder;
  holder = nullptr;
}

int l_close(lua_State *L) {
  release(holder_at(L, 1));
  return 0;
}

Holder *&push_holder(lua_State *L) {
  Holder *&holder = *static_cast<Holder **>(lua_newuserdata(L, sizeof(void *)));
  holder = nullptr;
  luaL_getmetatable(L, HOLDER_TYPE);
  lua_setmetatable(L, -2);
  holder = new (std::nothrow) Holder;
  if (holder == nullptr) {
    luaL_error(L, "not enough memory");
  }
  return holder;
}

/* For a method of the open file. */
Holder *&begin_call(lua_State *L) {
  Holder *&call = push_holder(L);
  const Holder *file = holder_at(L, 1);
  luaL_argcheck(L, file != nullptr && file->scene, 1, "the file is closed");
  call->scene = file->scene;
  return call;
}

template <typename Work> bool attempt(Holder &call, Work work) {
  try {
    try {
      work();
      return true;
    } catch (const gltf::MissingFile &missing) {
      call.missing_file = missing.what();
    }
  } catch (const std::bad_alloc &) {
    (void)snprintf(call.cause, sizeof call.cause, "not enough memory");
  } catch (const std::exception &error) {
    (void)snprintf(call.cause, sizeof call.cause, "%s", error.what());
  }
  return false;
}

/* Pushes nil, the cause, and the URI of a side file if it needs one. */
int push_failure(lua_State *L, const Holder &call) {
  int count = sf_push_refusal(L, call.cause);
  if (!call.missing_file.empty()) {
    lua_pushstring(L, call.missing_file.c_str());
    count++;
  }
  return count;
}

/* Runs the work, and then pushes its results or its failure. `push` returns how many values it has pushed. */
template <typename Work, typename Push> int run_method(lua_State *L, Work work, Push push) {
  Holder *&call = begin_call(L);
  int count = attempt(*call, [&] { work(*call); }) ? push(*call) : push_failure(L, *call);
  release(call);
  return count;
}

gltf::Bytes check_bytes(lua_State *L, int index) {
  size_t size;
  const char *text = luaL_checklstring(L, index, &size);
  return {reinterpret_cast<const unsigned char *>(text), size};
}

int l_open(lua_State *L) {
  size_t size;
  const char *json = luaL_checklstring(L, 1, &size);
  gltf::Bytes binary_chunk = check_bytes(L, 2);
  Holder &file = *push_holder(L);
  bool is_open = attempt(file, [&] { file.scene = std::make_shared<gltf::Scene>(json, size, binary_chunk); });
  return is_open ? 1 : push_failure(L, file);
}

int l_give_side_file(lua_State *L) {
  const char *uri = luaL_checkstring(L, 2);
  gltf::Bytes bytes = check_bytes(L, 3);
  return run_method(
      L, [&](Holder &call) { call.scene->file.give_side_file(uri, bytes); },
      [&](const Holder &) { return lua_pushboolean(L, 1), 1; });
}

int l_nodes(lua_State *L) {
  return run_method(
      L, [](Holder &call) { call.nodes = &call.scene->nodes(); },
      [&](const Holder &call) { return gltf::push_nodes(L, *call.scene, *call.nodes), 1; });
}

/* With no node, it reads them all. */
int l_triangles(lua_State *L) {
  sf_placement outer = sf_check_placement(L, 2);
  auto node = (size_t)luaL_optinteger(L, 3, 0);
  sf_placement own = node > 0 ? sf_check_placement(L, 4) : outer;
  return run_method(
      L,
      [&](Holder &call) {
        call.level = node > 0 ? call.scene->read_node(node - 1, outer, own) : call.scene->read_all(outer);
      },
      [&](const Holder &call) { return sf_push_level(L, call.level.parts.data(), call.level.parts.size()); });
}

int l_channels(lua_State *L) {
  auto node = (size_t)luaL_checkinteger(L, 2);
  return run_method(
      L, [&](Holder &call) { call.channels = call.scene->read_channels(node - 1); },
      [&](const Holder &call) { return gltf::push_channels(L, call.channels), 1; });
}

} // namespace

void sf_open_gltf_reader(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"giveSideFile", l_give_side_file}, {"nodes", l_nodes}, {"triangles", l_triangles},
      {"channels", l_channels},           {"close", l_close}, {"__gc", l_close}};
  luaL_newmetatable(L, HOLDER_TYPE);
  for (const luaL_Reg &method : METHODS) {
    lua_pushcfunction(L, method.func);
    lua_setfield(L, -2, method.name);
  }
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
  lua_pushcfunction(L, l_open);
  lua_setfield(L, -2, "openGltf");
}
