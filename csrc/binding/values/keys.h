/* Reads tables of settings. These may run the game's metamethods. */
#ifndef SF_BINDING_VALUES_KEYS_H
#define SF_BINDING_VALUES_KEYS_H

#include "base/vector.h"
#include "binding/values/compat.h"

#include <stdbool.h>
#include <stdint.h>

/* Refuses a table with a key that is in neither list. Each list ends with NULL, and `more_keys` may be NULL.
 * An argument that was left out becomes an empty table. */
void sf_check_table(lua_State *L, int index, const char *what, const char *const keys[],
                    const char *const more_keys[]);

/* Each of these checks and returns a key's value, or returns `otherwise` if the key is not there. */
double sf_key_range(lua_State *L, int table, const char *key, double low, double high, double otherwise);
vec3 sf_key_vector(lua_State *L, int table, const char *key, vec3 otherwise);
uint32_t sf_key_bits(lua_State *L, int table, const char *key, uint32_t otherwise);
bool sf_key_boolean(lua_State *L, int table, const char *key, bool otherwise);
int sf_key_choice(lua_State *L, int table, const char *key, const char *const choices[], int otherwise);
/* The default is no rotation. */
quat sf_key_rotation(lua_State *L, int table, const char *key);

#endif
