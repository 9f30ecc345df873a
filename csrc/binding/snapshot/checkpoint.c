/* A checkpoint is a userdata that holds the world's version, the scene's bytes, and a list for the Lua half.
 * The bytes are in Lua's memory, so that the garbage collector knows how much a dropped checkpoint frees. */
#include "binding/snapshot/checkpoint.h"

#include "binding/handles/fields.h"
#include "binding/handles/lifetime.h"
#include "binding/handles/timeline.h"
#include "binding/snapshot/at_rest.h"
#include "binding/snapshot/table_codec.h"
#include "snapshot/snapshot.h"

#define CHECKPOINT_TYPE "surefoot.Checkpoint"

static const char checkpoint_tag = 'p';

typedef struct checkpoint {
  const char *tag;
  size_t size; /* of its bytes; 0 while it is being taken */
} checkpoint;

/* The keys of its user value. */
enum { WORLD = 1, LIST, VERSION, BYTES };
enum { ARG_CHECKPOINT = 2 };

static checkpoint *check_checkpoint(lua_State *L) {
  checkpoint *self = sf_test_userdata(L, ARG_CHECKPOINT, sizeof *self);
  if (self == NULL || self->tag != &checkpoint_tag) {
    sf_fail_value(L, ARG_CHECKPOINT, "the checkpoint", "a result of world:checkpoint");
  }
  sf_push_field(L, ARG_CHECKPOINT, WORLD);
  if (!lua_rawequal(L, -1, 1)) {
    sf_fail(L, "the checkpoint is of another world");
  }
  lua_settop(L, ARG_CHECKPOINT);
  return self;
}

static void push_new_checkpoint(lua_State *L) {
  *(checkpoint *)lua_newuserdata(L, sizeof(checkpoint)) = (checkpoint){&checkpoint_tag, 0};
  lua_createtable(L, BYTES, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, WORLD);
  lua_newtable(L);
  lua_rawseti(L, -2, LIST);
  lua_setuservalue(L, -2);
  luaL_getmetatable(L, CHECKPOINT_TYPE);
  lua_setmetatable(L, -2);
}

/* Returns a new or emptied checkpoint, and its list. */
static int l_begin_checkpoint(lua_State *L) {
  sf_check_at_rest(L, sf_check_world(L));
  if (lua_isnoneornil(L, ARG_CHECKPOINT)) {
    lua_settop(L, 1);
    push_new_checkpoint(L);
  }
  check_checkpoint(L)->size = 0;
  sf_push_field(L, ARG_CHECKPOINT, LIST);
  return 2;
}

/* Pushes the memory too. It leaves room to grow, since a tick's contacts vary. */
static void *push_memory(lua_State *L, size_t size) {
  sf_push_field(L, ARG_CHECKPOINT, BYTES);
  return lua_isuserdata(L, -1) && lua_rawlen(L, -1) >= size ? lua_touserdata(L, -1)
                                                            : lua_newuserdata(L, size + size / 2);
}

static int l_finish_checkpoint(lua_State *L) {
  sf_check_world(L);
  checkpoint *self = check_checkpoint(L);
  sf_codec *codec = sf_borrow_codec(L);
  sf_push_present_version(L);
  sf_scene *scene = &sf_check_at_rest(L, sf_check_world(L))->scene;
  sf_archive archive = {.out = &codec->bytes};
  sf_pass_checkpoint(&(sf_transfer){scene, .table = &codec->objects}, &archive);
  if (archive.problem != NULL) {
    sf_fail_memory(L);
  }
  int version = lua_gettop(L);
  size_t size = (size_t)codec->bytes.count;
  void *memory = push_memory(L, size);
  self->size = 0;
  memcpy(memory, codec->bytes.items, size);
  sf_set_field(L, ARG_CHECKPOINT, BYTES);
  lua_pushvalue(L, version);
  sf_set_field(L, ARG_CHECKPOINT, VERSION);
  self->size = size;
  sf_return_codec(codec);
  return 0;
}

/* Rewinds the scene, and returns the list. */
static int l_rewind(lua_State *L) {
  sf_check_world(L);
  const checkpoint *self = check_checkpoint(L);
  luaL_checkstack(L, SF_STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);
  sf_world_handle *world = sf_check_at_rest(L, sf_check_world(L));
  if (self->size == 0) {
    sf_fail(L, "the checkpoint is empty, because taking it failed");
  }
  sf_prepare_change(L, world);
  sf_push_field(L, ARG_CHECKPOINT, VERSION);
  const char *problem = sf_go_to_version(L, &world->scene, lua_gettop(L));
  sf_push_field(L, ARG_CHECKPOINT, BYTES);
  const uint8_t *bytes = lua_touserdata(L, -1);
  sf_archive archive = {.at = bytes, .end = bytes + self->size};
  if (problem == NULL) {
    sf_pass_checkpoint(&(sf_transfer){&world->scene, .table = &codec->objects}, &archive);
    problem = archive.problem;
  }
  if (problem != NULL) {
    sf_fail(L, "%s", problem);
  }
  sf_return_codec(codec);
  sf_push_field(L, ARG_CHECKPOINT, LIST);
  return 1;
}

void sf_open_checkpoint_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"beginCheckpoint", l_begin_checkpoint},
                                       {"finishCheckpoint", l_finish_checkpoint},
                                       {"rewind", l_rewind},
                                       {NULL, NULL}};
  sf_open_timeline(L);
  sf_open_type(L, CHECKPOINT_TYPE);
  lua_pop(L, 1);
  sf_set_functions(L, FUNCTIONS);
}
