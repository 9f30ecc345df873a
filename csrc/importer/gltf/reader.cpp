/* A Lua error would skip destructors, and an exception must not reach Lua. So call.cpp does the C++ work and
 * keeps the results, which a userdata owns. Only then are they pushed.
 *
 * No function here or in tables.cpp may catch or run a destructor, even an inlined one. LuaJIT raises errors
 * with the system's unwinder, which crashes in such a function if the module has a C++ runtime of its own, as
 * in the zips. */
#include "importer/gltf/reader.h"

#include "importer/gltf/call.hpp"
#include "importer/gltf/tables.hpp"

namespace {

using gltf::Call;

/* Lua's value for an open file is the call that opened it. Each later call shares its scene, so a finaliser
 * cannot change or free what is being pushed. */
const char CALL_TYPE[] = "surefoot.importer.gltf";

Call *&call_at(lua_State *L, int index) {
  return *static_cast<Call **>(luaL_checkudata(L, index, CALL_TYPE));
}

void release(Call *&call) {
  gltf::delete_call(call);
  call = nullptr;
}

int l_close(lua_State *L) {
  release(call_at(L, 1));
  return 0;
}

Call *&push_call(lua_State *L) {
  Call *&call = *static_cast<Call **>(lua_newuserdata(L, sizeof(void *)));
  call = nullptr;
  luaL_getmetatable(L, CALL_TYPE);
  lua_setmetatable(L, -2);
  call = gltf::new_call();
  if (call == nullptr) {
    luaL_error(L, "not enough memory");
  }
  return call;
}

/* Pushes nil, the cause, and the URI of a side file if it needs one. */
int push_failure(lua_State *L, const Call &call) {
  int count = sf_push_refusal(L, call.cause);
  if (!call.missing_file.empty()) {
    lua_pushstring(L, call.missing_file.c_str());
    count++;
  }
  return count;
}

/* Runs the work on the open file, and then pushes its results or its failure. `push` returns how many values
 * it has pushed. */
template <typename Work, typename Push> int run_method(lua_State *L, Work work, Push push) {
  Call *&call = push_call(L);
  const Call *file = call_at(L, 1);
  luaL_argcheck(L, file != nullptr && file->scene, 1, "the file is closed");
  gltf::share_scene(*call, *file);
  int count = work(*call) ? push(*call) : push_failure(L, *call);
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
  Call &file = *push_call(L);
  return gltf::try_open(file, json, size, binary_chunk) ? 1 : push_failure(L, file);
}

int l_give_side_file(lua_State *L) {
  const char *uri = luaL_checkstring(L, 2);
  gltf::Bytes bytes = check_bytes(L, 3);
  return run_method(
      L, [&](Call &call) { return gltf::try_give_side_file(call, uri, bytes); },
      [&](const Call &) { return lua_pushboolean(L, 1), 1; });
}

int l_nodes(lua_State *L) {
  return run_method(L, gltf::try_read_nodes,
                    [&](const Call &call) { return gltf::push_nodes(L, *call.scene, *call.nodes), 1; });
}

/* With no node, it reads them all. */
int l_triangles(lua_State *L) {
  sf_placement outer = sf_check_placement(L, 2);
  auto node = (size_t)luaL_optinteger(L, 3, 0);
  sf_placement own = node > 0 ? sf_check_placement(L, 4) : outer;
  return run_method(
      L,
      [&](Call &call) {
        return node > 0 ? gltf::try_read_node(call, node - 1, outer, own) : gltf::try_read_all(call, outer);
      },
      [&](const Call &call) { return sf_push_level(L, call.level.parts.data(), call.level.parts.size()); });
}

int l_channels(lua_State *L) {
  auto node = (size_t)luaL_checkinteger(L, 2);
  return run_method(
      L, [&](Call &call) { return gltf::try_read_channels(call, node - 1); },
      [&](const Call &call) { return gltf::push_channels(L, call.channels), 1; });
}

} // namespace

void sf_open_gltf_reader(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"giveSideFile", l_give_side_file}, {"nodes", l_nodes}, {"triangles", l_triangles},
      {"channels", l_channels},           {"close", l_close}, {"__gc", l_close}};
  luaL_newmetatable(L, CALL_TYPE);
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
