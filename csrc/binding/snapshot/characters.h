/* The Lua half's part of a snapshot: each character's input and policies, which live in its record. `records`
 * is the stack index of the list of records, oldest first. */
#ifndef SF_BINDING_SNAPSHOT_CHARACTERS_H
#define SF_BINDING_SNAPSHOT_CHARACTERS_H

#include "binding/snapshot/hook_names.h"
#include "binding/snapshot/table_codec.h"

void sf_save_characters(sf_codec *codec, sf_archive *archive, int records);
/* Reads past the characters and changes nothing. It pushes nil if every character has the policies that the
 * snapshot names. Otherwise it pushes a table from each record that differs to the snapshot's names for it.
 */
void sf_check_characters(lua_State *L, sf_archive *archive, int records, const sf_hook_names *hooks);
/* The bytes must have passed the check, and no record may have differed. */
void sf_restore_characters(sf_codec *codec, sf_archive *archive, int records);

#endif
