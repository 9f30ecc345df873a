/* A state is a header, one table of data from the Lua half, and then the body. See docs/online.md. */
#include "binding/snapshot/character_state.h"

#include "base/hash.h"
#include "binding/snapshot/at_rest.h"
#include "binding/snapshot/table_check.h"
#include "binding/snapshot/table_read.h"
#include "binding/snapshot/table_write.h"
#include "snapshot/body_state.h"
#include "snapshot/packing.h"

enum { STATE_VERSION = 1, CHECKSUM_SIZE = sizeof(uint64_t) };
/* A state leaves out the last tick's report if it must, to stay within the first size. */
enum { USUAL_MAX_SIZE = 512, MAX_SIZE = 65536 };
/* The second argument is the state for reading and loading, and the data for saving. */
enum { ARG_STATE = 2, ARG_DATA = ARG_STATE, ARG_RULES };

static uint32_t hash_bytes(const uint8_t *bytes, size_t size) {
  uint64_t hash = size;
  for (size_t i = 0; i < size; i++) {
    hash = sf_hash(hash + 1, bytes[i]);
  }
  return (uint32_t)hash;
}

/* `rules` is a text that is the same for characters with the same policies. */
static void pass_header(sf_archive *archive, lua_State *L) {
  size_t length;
  const char *rules = lua_tolstring(L, ARG_RULES, &length);
  uint32_t own = hash_bytes((const uint8_t *)rules, length), passed = own;
  uint8_t version = STATE_VERSION;
  sf_pass(archive, &version, sizeof version);
  sf_archive_require(archive, version == STATE_VERSION, "it is from another version of surefoot");
  sf_pass(archive, &passed, sizeof passed);
  sf_archive_require(archive, passed == own, "it is of a character with other policies");
}

/* The data has no policy or state of its own for its tables to refer to. These stand in for them. */
static void begin_data(sf_codec *codec) {
  lua_pushboolean(codec->L, 0);
  lua_pushboolean(codec->L, 0);
  sf_begin_numbering(codec, lua_gettop(codec->L) - 1);
}

static void write_data(sf_codec *codec, sf_archive *archive) {
  lua_State *L = codec->L;
  begin_data(codec);
  sf_bad_key bad_key = sf_write_table(codec, archive, ARG_DATA, SF_ROLE_STATE, SF_NO_BYTE_LIMIT);
  sf_end_numbering(codec);
  if (archive->problem != NULL && archive->problem != SF_ARCHIVE_NO_MEMORY) {
    sf_fail(L,
            bad_key.text[0] != '\0' ? "cannot save the character: a policy's state %s (see \"%s\")"
                                    : "cannot save the character: a policy's state %s%s",
            archive->problem, bad_key.text);
  }
}

/* Each try starts from the same place. If not even the shortest fits, nothing is left out. */
static void write_body(sf_archive *archive, const sf_controller *c) {
  const sf_packing packing = *archive->packing;
  int start = archive->out->count;
  for (int limit = c->contacts.count; limit >= SF_WITHOUT_REPORT - 1; limit--) {
    *archive->packing = packing;
    archive->out->count = start;
    sf_write_body_state(archive, c, limit >= SF_WITHOUT_REPORT ? limit : c->contacts.count);
    if (archive->out->count + CHECKSUM_SIZE <= USUAL_MAX_SIZE) {
      return;
    }
  }
}

static int l_save_state(lua_State *L) {
  sf_check_character(L);
  luaL_checktype(L, ARG_DATA, LUA_TTABLE);
  luaL_checktype(L, ARG_RULES, LUA_TSTRING);
  luaL_checkstack(L, SF_STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);
  sf_archive archive = {.out = &codec->bytes};
  sf_packing packing;
  pass_header(&archive, L);
  sf_begin_packing(&archive, &packing);
  write_data(codec, &archive);
  const sf_controller *c = sf_check_character(L);
  sf_check_at_rest(L, sf_world_of(&c->object));
  write_body(&archive, c);
  uint64_t checksum = sf_checksum(codec->bytes.items, (size_t)codec->bytes.count);
  sf_pass(&archive, &checksum, sizeof checksum);
  if (archive.problem != NULL) {
    sf_fail_memory(L);
  }
  if (codec->bytes.count > MAX_SIZE) {
    sf_fail(L, "cannot save the character: its state takes %d bytes, and may take %d", codec->bytes.count,
            MAX_SIZE);
  }
  lua_pushlstring(L, (const char *)codec->bytes.items, (size_t)codec->bytes.count);
  sf_return_codec(codec);
  return 1;
}

/* Leaves the archive at the data. */
static sf_archive open_state(lua_State *L, sf_packing *packing) {
  luaL_checktype(L, ARG_STATE, LUA_TSTRING);
  luaL_checktype(L, ARG_RULES, LUA_TSTRING);
  size_t size;
  const uint8_t *bytes = (const uint8_t *)lua_tolstring(L, ARG_STATE, &size);
  sf_archive archive = {.at = bytes, .end = bytes + (size >= CHECKSUM_SIZE ? size - CHECKSUM_SIZE : 0)};
  sf_archive_require(&archive, size >= CHECKSUM_SIZE, "it is cut short");
  sf_archive_require(&archive, size <= MAX_SIZE, "it is too long");
  if (archive.problem == NULL) {
    uint64_t checksum;
    sf_copy_little_endian(&checksum, archive.end, sizeof checksum);
    sf_archive_require(&archive, checksum == sf_checksum(bytes, size - CHECKSUM_SIZE),
                       "it is damaged: the checksum is wrong");
  }
  pass_header(&archive, L);
  sf_begin_packing(&archive, packing);
  return archive;
}

/* Returns a problem, or NULL. */
static const char *read_body(lua_State *L, sf_body_state *body) {
  sf_packing packing;
  sf_archive archive = open_state(L, &packing);
  sf_controller *c = sf_check_character(L);
  sf_check_at_rest(L, sf_world_of(&c->object));
  sf_check_table_bytes(&archive, NULL, SF_ROLE_STATE, SF_ROOT_TABLES);
  sf_read_body_state(&archive, c, body);
  sf_archive_require(&archive, archive.at == archive.end, "it has bytes left over");
  if (archive.problem == SF_ARCHIVE_NO_MEMORY) {
    sf_fail_memory(L);
  }
  return archive.problem;
}

static int push_problem(lua_State *L, const char *problem) {
  lua_pushnil(L);
  lua_pushstring(L, problem);
  return 2;
}

/* Checks a state, and returns its data. It changes nothing. */
static int l_read_state(lua_State *L) {
  sf_body_state body;
  const char *problem = read_body(L, &body);
  if (problem != NULL) {
    return push_problem(L, problem);
  }
  luaL_checkstack(L, SF_STACK_FOR_SNAPSHOT, NULL);
  sf_codec *codec = sf_borrow_codec(L);
  sf_packing packing;
  sf_archive archive = open_state(L, &packing);
  begin_data(codec);
  sf_push_saved_table(codec, &archive);
  sf_end_numbering(codec);
  sf_return_codec(codec);
  return 1;
}

static int l_load_body(lua_State *L) {
  sf_body_state body;
  const char *problem = read_body(L, &body);
  if (problem != NULL) {
    return push_problem(L, problem);
  }
  sf_controller *c = sf_check_character(L);
  sf_prepare_change(L, sf_world_of(&c->object));
  sf_store_body_state(c, &body);
  lua_pushboolean(L, 1);
  return 1;
}

void sf_open_character_state_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"saveState", l_save_state}, {"readState", l_read_state}, {"loadBody", l_load_body}, {NULL, NULL}};
  sf_set_functions(L, FUNCTIONS);
}
