/* The methods that only colliders have. */
#include "binding/collider.h"

#include "base/ranges.h"
#include "binding/callbacks/events.h"
#include "binding/handles/fields.h"
#include "binding/handles/handle.h"
#include "binding/handles/object_state.h"
#include "binding/handles/userdata.h"
#include "binding/materials.h"
#include "binding/values/check.h"
#include "binding/values/errors.h"
#include "binding/values/push.h"
#include "controller/dynamic_sensors.h"
#include "controller/riding.h"
#include "dynamics/changes.h"

const char *sf_type_name(sf_type type) {
  static const char *const NAMES[SF_TYPE_COUNT] = {"static", "kinematic", "dynamic", "controller"};
  return NAMES[type];
}

/* Checks `self` for a method that changes a collider. `types` has a bit for each type that the method
 * accepts, and `wanted` lists them for the message. */
static sf_collider *check_type(lua_State *L, const char *method, unsigned types, const char *wanted) {
  sf_collider *collider = sf_check_collider(L);
  sf_prepare_change(L, sf_world_of(&collider->object));
  if ((types & SF_BIT(collider->object.type)) == 0) {
    sf_fail(L, "%s needs a collider made with type = %s, and this one is %s", method, wanted,
            sf_type_name(collider->object.type));
  }
  return collider;
}

static sf_collider *check_moving(lua_State *L, const char *method) {
  return check_type(L, method, SF_BIT(SF_KINEMATIC) | SF_BIT(SF_DYNAMIC), "\"kinematic\" or \"dynamic\"");
}

/* Reads x, y, z and an optional quaternion. Without one, the collider keeps its rotation. */
static sf_pose check_pose(lua_State *L, const sf_collider *collider) {
  vec3 position = sf_check_xyz(L, 2, "");
  return (sf_pose){position,
                   lua_isnoneornil(L, 5) ? collider->object.state.pose.rotation : sf_check_xyzw(L, 5)};
}

static int l_move_to(lua_State *L) {
  sf_collider *collider = check_type(L, "moveTo", SF_BIT(SF_KINEMATIC), "\"kinematic\"");
  collider->motion.target = check_pose(L, collider);
  collider->motion.has_target_position = true;
  collider->motion.has_target_rotation = !lua_isnoneornil(L, 5);
  return 0;
}

static int l_teleport(lua_State *L) {
  sf_collider *collider = sf_check_collider(L);
  sf_object_state state = collider->object.state;
  state.pose = check_pose(L, collider);
  sf_set_object_state(L, &collider->object, &state);
  /* A teleport cancels the target of moveTo, and keeps the velocities. */
  collider->motion = (sf_kinematic_motion){.velocity = collider->motion.velocity,
                                           .angular_velocity = collider->motion.angular_velocity};
  return 0;
}

static int l_set_velocity(lua_State *L) {
  sf_collider *collider = check_moving(L, "setVelocity");
  collider->motion.velocity = sf_check_xyz(L, 2, "");
  sf_take_riders_along(collider, collider->motion.velocity);
  sf_collider_set_velocity(collider, collider->motion.velocity, collider->object.angular_velocity);
  return 0;
}

static int l_set_angular_velocity(lua_State *L) {
  sf_collider *collider = check_moving(L, "setAngularVelocity");
  collider->motion.angular_velocity = sf_check_xyz(L, 2, "");
  sf_collider_set_velocity(collider, collider->object.velocity, collider->motion.angular_velocity);
  return 0;
}

static int l_set_surface_velocity(lua_State *L) {
  sf_object *object = &sf_check_collider(L)->object;
  sf_object_state state = object->state;
  state.surface_velocity = sf_check_xyz(L, 2, "");
  return sf_set_object_state(L, object, &state);
}

static int l_step(lua_State *L) {
  sf_collider *collider = check_type(L, "step", SF_BIT(SF_KINEMATIC), "\"kinematic\"");
  double dt = sf_check_range(L, 2, "dt", 0, SF_MAX_DT);
  sf_prepare_change(L, sf_world_of(&collider->object));
  if (dt >= SF_SHORTEST_TICK) {
    sf_move_kinematic(collider, dt);
  }
  return 0;
}

static int l_apply_impulse(lua_State *L) {
  sf_collider *collider = check_type(L, "applyImpulse", SF_BIT(SF_DYNAMIC), "\"dynamic\"");
  vec3 impulse = sf_check_xyz(L, 2, "");
  vec3 point = lua_isnoneornil(L, 5) ? sf_centre_of_mass(collider) : sf_check_xyz(L, 5, "p");
  sf_world_handle *world = sf_world_of(&collider->object);
  int first_event = sf_start_call(L, world);
  sf_collider_apply_impulse(collider, impulse, point);
  sf_finish_call(L, world, first_event);
  return 0;
}

static int l_get_rotation(lua_State *L) {
  return sf_push_quat(L, sf_check_collider(L)->object.state.pose.rotation);
}

static int l_get_render_rotation(lua_State *L) {
  const sf_object *object = &sf_check_collider(L)->object;
  return sf_push_quat(L, sf_object_pose_between(object, sf_world_of(object)->render_fraction).rotation);
}

static int l_get_velocity(lua_State *L) {
  return sf_push_xyz(L, sf_check_collider(L)->object.velocity);
}

static int l_get_angular_velocity(lua_State *L) {
  return sf_push_xyz(L, sf_check_collider(L)->object.angular_velocity);
}

static int l_get_surface_velocity(lua_State *L) {
  return sf_push_xyz(L, sf_check_collider(L)->object.state.surface_velocity);
}

static int l_is_sensor(lua_State *L) {
  lua_pushboolean(L, sf_check_collider(L)->object.group == SF_GROUP_SENSORS);
  return 1;
}

static int l_detects_dynamic(lua_State *L) {
  const sf_object *object = &sf_check_collider(L)->object;
  lua_pushboolean(L, sf_detects_dynamic(object));
  return 1;
}

static int l_is_one_way(lua_State *L) {
  lua_pushboolean(L, sf_check_collider(L)->object.is_one_way);
  return 1;
}

static int l_get_type(lua_State *L) {
  lua_pushstring(L, sf_type_name(sf_check_collider(L)->object.type));
  return 1;
}

static int l_get_name(lua_State *L) {
  sf_check_collider(L);
  sf_push_field(L, 1, SF_FIELD_NAME);
  return 1;
}

static int greatest_triangle(const sf_object *object) {
  if (object->parts[0].is_numbered) {
    return sf_count_numbered_pieces(object->parts, object->part_count);
  }
  return object->part_count == 1 ? object->parts[0].triangle_count : 2 * SF_MAX_HEIGHTS;
}

static int l_get_material(lua_State *L) {
  const sf_object *object = &sf_check_collider(L)->object;
  int most = greatest_triangle(object);
  sf_push_material(L, object,
                   lua_isnoneornil(L, 2) ? SF_NO_TRIANGLE : sf_check_integer(L, 2, "triangle", 1, most) - 1);
  return 1;
}

void sf_open_collider_methods(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"moveTo", l_move_to},
                                     {"teleport", l_teleport},
                                     {"setVelocity", l_set_velocity},
                                     {"setAngularVelocity", l_set_angular_velocity},
                                     {"setSurfaceVelocity", l_set_surface_velocity},
                                     {"step", l_step},
                                     {"applyImpulse", l_apply_impulse},
                                     {"getRotation", l_get_rotation},
                                     {"getRenderRotation", l_get_render_rotation},
                                     {"getVelocity", l_get_velocity},
                                     {"getAngularVelocity", l_get_angular_velocity},
                                     {"getSurfaceVelocity", l_get_surface_velocity},

                                     {"isSensor", l_is_sensor},
                                     {"detectsDynamic", l_detects_dynamic},
                                     {"isOneWay", l_is_one_way},
                                     {"getType", l_get_type},
                                     {"getName", l_get_name},
                                     {"getMaterial", l_get_material},
                                     {NULL, NULL}};
  sf_set_functions(L, METHODS);
}
