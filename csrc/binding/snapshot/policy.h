/* One policy in a snapshot: its settings and then its state. `policy` is the stack index of its table. */
#ifndef SF_BINDING_SNAPSHOT_POLICY_H
#define SF_BINDING_SNAPSHOT_POLICY_H

#include "binding/snapshot/hook_names.h"
#include "binding/snapshot/table_codec.h"

/* Returns false, and pushes a phrase that says why, if the policy cannot be saved within `byte_limit`. */
bool sf_write_policy(sf_codec *codec, sf_archive *archive, int policy, int byte_limit);
void sf_check_policy_bytes(sf_archive *archive, const sf_hook_names *hooks);
/* The bytes must have passed the check. See sf_read_table for `template`. */
void sf_read_policy(sf_codec *codec, sf_archive *archive, int policy, int template);

#endif
