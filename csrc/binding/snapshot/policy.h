/* One policy in a snapshot: its settings and then its state. `policy` is the stack index of its table. */
#ifndef SF_BINDING_SNAPSHOT_POLICY_H
#define SF_BINDING_SNAPSHOT_POLICY_H

#include "binding/snapshot/hook_names.h"
#include "binding/snapshot/table_codec.h"

/* A policy's settings as a snapshot holds them, if they are known not to change. See private_settings.lua. */
typedef struct sf_known_settings {
  const char *bytes; /* NULL if they are not known */
  size_t size;
} sf_known_settings;

/* Returns false, and pushes a phrase that says why, if the policy cannot be saved within `byte_limit`. */
bool sf_write_policy(sf_codec *codec, sf_archive *archive, int policy, sf_known_settings known,
                     int byte_limit);
/* Reads past the settings, and returns true, if they are the known ones. */
bool sf_skip_known_settings(sf_archive *archive, sf_known_settings known);
/* `name` is for sf_name_table. */
void sf_check_policy_bytes(sf_archive *archive, const sf_hook_names *hooks, bool has_settings,
                           const sf_value *name);

typedef enum sf_settings_plan {
  SF_RESTORE_SETTINGS,
  SF_KEEP_SETTINGS,
  SF_SETTINGS_ARE_SKIPPED
} sf_settings_plan;

/* The bytes must have passed the check. See sf_plan_table for `template`. */
void sf_plan_policy(sf_codec *codec, sf_archive *archive, int policy, int template,
                    sf_settings_plan settings);

#endif
