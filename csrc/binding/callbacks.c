#include "binding/callbacks.h"

enum { STACK_NEEDED = 24 };
/* In the world's table of objects. */
enum { QUESTION_ERROR = 0 };

const char *const SF_RIDE_NAMES[] = {"carry", "none", "slide", NULL};

bool sf_call_game(lua_State *L, sf_world_handle *world, int argument_count, int result_count) {
  sf_outcome outcome = sf_call_nested(L, world->nesting, argument_count, result_count);
  if (outcome == SF_TOO_DEEP) {
    world->complaint = SF_TOO_DEEP_MESSAGE;
  }
  return outcome != SF_RAISED;
}

void sf_keep_question_error(lua_State *L, sf_world_handle *world) {
  if (!world->has_question_error) {
    world->has_question_error = true;
    sf_push_field(L, 1, SF_FIELD_OBJECTS);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, QUESTION_ERROR);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

/* Leaves the answer on the stack: nil after an error. */
static lua_State *ask(sf_controller *c, sf_callback question, const sf_object *object) {
  sf_world_handle *world = sf_world_of(&c->object);
  lua_State *L = world->L;
  sf_push_object_field(L, &c->object, SF_FIELD_FIRST_CALLBACK + (int)question);
  sf_push_object(L, &c->object);
  sf_push_object(L, object);
  if (!sf_call_game(L, world, 2, 1)) {
    sf_keep_question_error(L, world);
    lua_pushnil(L);
  }
  return L;
}

static bool ask_filter(sf_controller *c, sf_object *object) {
  lua_State *L = ask(c, SF_ON_FILTER, object);
  bool passes = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
  lua_pop(L, 1);
  return !passes;
}

static sf_ride ask_ride(sf_controller *c, sf_object *object) {
  lua_State *L = ask(c, SF_ON_RIDE, object);
  int answer = sf_find_choice(L, -1, SF_RIDE_NAMES);
  if (answer < 0 && lua_toboolean(L, -1)) {
    sf_world_of(object)->complaint =
        "the \"ride\" callback must return \"carry\", \"none\", \"slide\" or nil";
  }
  lua_pop(L, 1);
  return answer >= 0 ? (sf_ride)answer : object->state.ride;
}

void sf_connect_callbacks(lua_State *L, sf_world_handle *world) {
  world->nesting = sf_nesting_of(L);
  world->scene.ask_filter = ask_filter;
  world->scene.ask_ride = ask_ride;
}

int sf_push_contact(lua_State *L, const sf_world *world, const sf_contact *contact) {
  sf_push_object(L, sf_world_find(world, contact->object));
  sf_push_xyz(L, contact->surface.point);
  sf_push_xyz(L, contact->surface.normal);
  sf_push_triangle(L, contact->triangle);
  sf_push_xyz(L, contact->motion);
  lua_pushnumber(L, contact->fraction);
  return 12;
}

/* ---- Events ---- */

typedef struct delivery {
  lua_State *L;
  sf_world_handle *world;
  int error; /* the stack index that keeps the first error */
  bool has_error, was_out_of_memory;
  const char *complaint;
} delivery;

static void keep_error(delivery *d) {
  if (d->has_error) {
    lua_pop(d->L, 1);
  } else {
    d->has_error = true;
    lua_replace(d->L, d->error);
  }
}

static void take_rescue_point(delivery *d, sf_ref receiver) {
  lua_State *L = d->L;
  sf_object *object = d->world->is_alive ? sf_world_find(&d->world->scene.world, receiver) : NULL;
  vec3 foot = {lua_tonumber(L, -3), lua_tonumber(L, -2), lua_tonumber(L, -1)};
  bool is_offered = lua_toboolean(L, -3), is_point = true;
  for (int i = -3; i < 0; i++) {
    is_point = is_point && lua_type(L, i) == LUA_TNUMBER && fabs(lua_tonumber(L, i)) <= SF_MAX_LENGTH;
  }
  lua_pop(L, 3);
  if (is_offered && !is_point) {
    d->complaint = "the \"stuck\" callback must return a position x, y, z, or nothing";
  }
  if (is_point && object != NULL) {
    d->world->L = L;
    sf_controller_rescue(sf_as_controller(object), foot);
  }
}

static void deliver_event(delivery *d, sf_event event) {
  lua_State *L = d->L;
  const sf_world *world = &d->world->scene.world;
  const sf_object *receiver = sf_world_find(world, event.receiver),
                  *other = sf_world_find(world, event.contact.object);
  bool is_stuck = event.callback == SF_ON_STUCK;
  if (receiver == NULL || !sf_has_callback(receiver, event.callback) || (other == NULL && !is_stuck)) {
    return;
  }
  sf_push_object_field(L, receiver, SF_FIELD_FIRST_CALLBACK + (int)event.callback);
  int function = lua_gettop(L);
  sf_push_object(L, receiver);
  if (event.callback == SF_ON_HIT) {
    sf_push_contact(L, world, &event.contact);
  } else if (!is_stuck) {
    sf_push_object(L, other);
  }
  if (!sf_call_game(L, d->world, lua_gettop(L) - function, is_stuck ? 3 : 0)) {
    keep_error(d);
  } else if (is_stuck) {
    take_rescue_point(d, event.receiver);
  }
}

/* Before the next callback runs, or a call that it makes would be blamed. */
static void take_failures(delivery *d) {
  d->was_out_of_memory |= d->world->scene.world.out_of_memory;
  d->world->scene.world.out_of_memory = false;
  d->complaint = d->complaint != NULL ? d->complaint : d->world->complaint;
  d->world->complaint = NULL;
  if (d->world->has_question_error) {
    d->world->has_question_error = false;
    sf_push_field(d->L, 1, SF_FIELD_OBJECTS);
    lua_rawgeti(d->L, -1, QUESTION_ERROR);
    keep_error(d);
    lua_pushboolean(d->L, 0);
    lua_rawseti(d->L, -2, QUESTION_ERROR);
    lua_pop(d->L, 1);
  }
}

/* Events after an error are still delivered, so that every "enter" has its "exit". */
void sf_deliver(lua_State *L, sf_world_handle *world, int first_event) {
  sf_scene *scene = &world->scene;
  lua_pushnil(L);
  delivery d = {.L = L, .world = world, .error = lua_gettop(L)};
  take_failures(&d);
  int last_event = scene->events.count;
  scene->events.count = first_event; /* in case making room raises */
  if (lua_checkstack(L, STACK_NEEDED)) {
    scene->events.count = last_event;
  } else {
    d.was_out_of_memory = true;
  }
  for (int i = first_event; world->is_alive && i < scene->events.count; i++) {
    deliver_event(&d, scene->events.items[i]);
    take_failures(&d);
  }
  scene->events.count = first_event;
  if (d.has_error) {
    lua_error(L);
  }
  lua_pop(L, 1);
  if (d.complaint != NULL) {
    sf_fail(L, "%s", d.complaint);
  }
  if (d.was_out_of_memory) {
    sf_fail_memory(L);
  }
}

int sf_set_callback(lua_State *L) {
  static const char *const CONTROLLER_CALLBACKS[] = {"hit", "filter", "ride", "crush", "stuck", NULL};
  static const char *const SENSOR_CALLBACKS[] = {"enter", "exit", NULL};
  sf_object *object = sf_check_object(L);
  sf_check_unlocked(L, sf_world_of(object));
  lua_settop(L, 3);
  int callback = object->type == SF_CONTROLLER
                     ? SF_ON_HIT + sf_check_choice(L, 2, "name", CONTROLLER_CALLBACKS)
                     : SF_ON_ENTER + sf_check_choice(L, 2, "name", SENSOR_CALLBACKS);
  bool is_set = !lua_isnil(L, 3);
  if (is_set && !lua_isfunction(L, 3)) {
    sf_fail_value(L, 3, "the callback", "a function or nil");
  }
  if (object->type != SF_CONTROLLER && object->group != SF_GROUP_SENSORS) {
    sf_fail(L, "only a sensor has callbacks; make the collider with sensor = true");
  }
  sf_set_field(L, 1, SF_FIELD_FIRST_CALLBACK + callback);
  sf_scene_set_callback(&sf_world_of(object)->scene, object, (sf_callback)callback, is_set);
  return 0;
}
