/* Makes a controller or a character from a table of settings. */
#include "binding/new_controller.h"

#include "binding/handles/fields.h"
#include "binding/handles/game_id.h"
#include "binding/handles/handle.h"
#include "binding/handles/lifetime.h"
#include "binding/handles/object_state.h"
#include "binding/handles/userdata.h"
#include "binding/settings.h"
#include "binding/values/keys.h"

enum { ARG_SETTINGS = 2, ARG_RECORD };

int sf_new_controller(lua_State *L, bool is_character) {
  static const char *const KEYS[] = {
      "position",     "shape",    "radius",    "height",   "skin",      "stepHeight", "climbing",
      "snapDistance", "maxSlope", "up",        "mass",     "pushForce", "layer",      "mask",
      "userData",     "ride",     "stepInAir", "flatFoot", "pushable",  "id",         NULL};
  static const char *const CHARACTER_KEYS[] = {"policies", NULL};
  vec3 gravity = sf_check_world(L)->scene.world.gravity;
  lua_settop(L, ARG_RECORD);
  sf_check_table(L, ARG_SETTINGS, is_character ? "a character" : "a controller", KEYS,
                 is_character ? CHARACTER_KEYS : NULL);
  sf_settings settings = sf_check_controller_settings(L, ARG_SETTINGS, gravity);
  sf_object_state state = sf_check_object_state(L, ARG_SETTINGS, SF_RIDE_SLIDE);
  sf_game_id id = sf_push_id_key(L, ARG_SETTINGS);
  sf_push_new_handle(L, &sf_controller_tag, is_character ? SF_CHARACTER_TYPE : SF_CONTROLLER_TYPE,
                     ARG_SETTINGS);
  if (is_character) {
    lua_pushvalue(L, ARG_RECORD);
    sf_set_field(L, lua_gettop(L) - 1, SF_FIELD_RECORD);
  }
  sf_scene *scene = &sf_prepare_to_add(L, &id)->scene;
  sf_attach_object(L, (sf_object *)sf_controller_create(scene, &settings, &state, &id, is_character));
  return 1;
}
