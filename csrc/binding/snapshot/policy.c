/* Writes, checks and restores one policy. */
#include "binding/snapshot/policy.h"

#include "binding/snapshot/edits.h"
#include "binding/snapshot/record_keys.h"
#include "binding/snapshot/table_check.h"
#include "binding/snapshot/table_read.h"
#include "binding/snapshot/table_write.h"
#include "binding/values/errors.h"

/* Pushes the policy and then its state, as the codec needs them. Returns the stack index of the state. */
static int begin_policy(sf_codec *codec, int policy) {
  lua_pushvalue(codec->L, policy);
  sf_begin_numbering(codec, lua_gettop(codec->L));
  return sf_push_record_value(codec->L, policy, SF_KEY_STATE);
}

static void end_policy(sf_codec *codec) {
  sf_end_numbering(codec);
  lua_settop(codec->L, codec->policy - 1);
}

bool sf_write_policy(sf_codec *codec, sf_archive *archive, int policy, sf_known_settings known,
                     int byte_limit) {
  lua_State *L = codec->L;
  int state = begin_policy(codec, policy);
  const char *part = "a setting";
  sf_bad_key bad_key = {""};
  if (known.bytes != NULL) {
    sf_pass_raw(archive, (void *)known.bytes, known.size);
  } else {
    bad_key = sf_write_table(codec, archive, policy, SF_ROLE_POLICY, byte_limit);
  }
  if (archive->problem == NULL) {
    part = "the state";
    if (lua_istable(L, state)) {
      bad_key = sf_write_table(codec, archive, state, SF_ROLE_STATE, byte_limit);
    } else {
      sf_archive_refuse(archive, "must be a table");
    }
  }
  end_policy(codec);
  if (archive->problem == SF_ARCHIVE_NO_MEMORY) {
    sf_fail_memory(L);
  }
  if (archive->problem != NULL) {
    lua_pushfstring(L, bad_key.text[0] != '\0' ? "%s %s (see \"%s\")" : "%s %s", part, archive->problem,
                    bad_key.text);
  }
  return archive->problem == NULL;
}

bool sf_skip_known_settings(sf_archive *archive, sf_known_settings known) {
  bool is_same = known.bytes != NULL && known.size <= (size_t)(archive->end - archive->at) &&
                 memcmp(known.bytes, archive->at, known.size) == 0;
  archive->at += is_same ? known.size : 0;
  return is_same;
}

void sf_check_policy_bytes(sf_archive *archive, const sf_hook_names *hooks, bool has_settings,
                           const sf_value *name) {
  sf_name_table(archive, name->text, (size_t)name->bits, "");
  int table_count =
      has_settings ? sf_check_table_bytes(archive, hooks, SF_ROLE_POLICY, SF_ROOT_TABLES) : SF_ROOT_TABLES;
  sf_name_table(archive, name->text, (size_t)name->bits, ".state");
  sf_check_table_bytes(archive, hooks, SF_ROLE_STATE, table_count);
}

void sf_plan_policy(sf_codec *codec, sf_archive *archive, int policy, int template,
                    sf_settings_plan settings) {
  lua_State *L = codec->L;
  int state = begin_policy(codec, policy);
  if (!lua_istable(L, state)) {
    lua_newtable(L);
    lua_replace(L, state);
    sf_push_record_key(L, SF_KEY_STATE);
    lua_pushvalue(L, state);
    sf_plan_edit(codec, policy);
  }
  if (settings == SF_RESTORE_SETTINGS) {
    sf_plan_table(codec, archive, policy, SF_ROLE_POLICY, template);
  } else if (settings == SF_KEEP_SETTINGS) {
    sf_push_saved_table(codec, archive); /* The state may refer to the tables in it. */
  }
  int first_state = lua_istable(L, template) ? sf_push_record_value(L, template, SF_KEY_STATE) : SF_NO_TABLE;
  sf_plan_table(codec, archive, state, SF_ROLE_STATE, first_state);
  end_policy(codec);
}
