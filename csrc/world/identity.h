/* How an object is known outside its own world: by the game's id for it, and by its key.
 *
 * A key is a number that is the same for that object in every world that has it. It comes from the game's id.
 * With no id, it comes from the object's shape and from where it was made. */
#ifndef SF_WORLD_IDENTITY_H
#define SF_WORLD_IDENTITY_H

#include "world/state.h"

/* A double holds a key exactly. 0 is no key. */
enum { SF_KEY_BITS = 48 };
enum { SF_MAX_ID_LENGTH = 255 };

bool sf_game_ids_equal(const sf_game_id *a, const sf_game_id *b);
/* Writes an id as a message shows it, and returns `text`. A long string is cut short. */
enum { SF_ID_DESCRIPTION_SIZE = 64 };
const char *sf_describe_game_id(const sf_game_id *id, char text[SF_ID_DESCRIPTION_SIZE]);
/* These return NULL if no object in the world has it. */
sf_object *sf_find_by_game_id(const sf_world *world, const sf_game_id *id);
sf_object *sf_find_by_key(const sf_world *world, uint64_t key);

/* For an object that is being added. This gives it its own copy of its id's text, and makes room for its key.
 * False when memory is short. */
bool sf_prepare_identity(sf_object *object);
void sf_choose_key(sf_object *object);
void sf_free_identity(sf_object *object);

/* These cannot fail, once the object has been prepared. */
void sf_list_key(sf_object *object);
void sf_unlist_key(sf_object *object);

#endif
