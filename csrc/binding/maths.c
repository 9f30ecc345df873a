/* Lua's own `math` calls the host's maths library, whose last bits differ from system to system. These
 * functions call the one that this module is linked with. They take their arguments as Lua 5.4's do. */
#include "binding/maths.h"

#include "base/maths.h"
#include "binding/sandbox.h"
#include "binding/values/errors.h"

static int push_result(lua_State *L, double result) {
  lua_pushnumber(L, result);
  return 1;
}

static int l_sin(lua_State *L) {
  return push_result(L, sin(luaL_checknumber(L, 1)));
}

static int l_cos(lua_State *L) {
  return push_result(L, cos(luaL_checknumber(L, 1)));
}

static int l_tan(lua_State *L) {
  return push_result(L, tan(luaL_checknumber(L, 1)));
}

static int l_asin(lua_State *L) {
  return push_result(L, asin(luaL_checknumber(L, 1)));
}

static int l_acos(lua_State *L) {
  return push_result(L, acos(luaL_checknumber(L, 1)));
}

static int l_atan(lua_State *L) {
  double y = luaL_checknumber(L, 1), x = lua_toboolean(L, 2) ? luaL_checknumber(L, 2) : 1;
  return push_result(L, atan2(y, x));
}

static int l_exp(lua_State *L) {
  return push_result(L, exp(luaL_checknumber(L, 1)));
}

static int l_log2(lua_State *L) {
  return push_result(L, log2(luaL_checknumber(L, 1)));
}

static int l_log10(lua_State *L) {
  return push_result(L, log10(luaL_checknumber(L, 1)));
}

static int l_log(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  if (lua_isnoneornil(L, 2)) {
    return push_result(L, log(x));
  }
  double base = luaL_checknumber(L, 2);
  return push_result(L, base == 2 ? log2(x) : base == 10 ? log10(x) : log(x) / log(base));
}

static double power(double base, double exponent) {
  return exponent == 2 ? base * base : pow(base, exponent);
}

static int l_pow(lua_State *L) {
  double base = luaL_checknumber(L, 1);
  return push_result(L, power(base, luaL_checknumber(L, 2)));
}

static int l_hypot(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return push_result(L, hypot(x, luaL_checknumber(L, 2)));
}

/* Plain Lua 5.1 divides where every other Lua multiplies, which rounds differently. */
static int l_deg(lua_State *L) {
  return push_result(L, luaL_checknumber(L, 1) * (180 / SF_PI));
}

static double check_operand(lua_State *L, int index, const char *name) {
  if (!lua_isnumber(L, index)) {
    sf_fail_value(L, index, name, "a number");
  }
  return lua_tonumber(L, index);
}

/* What the longer form costs beyond one `^`: it loads P and raises again. From Lua 5.4, each call of a
 * metamethod is an instruction too. */
enum { ADDED_INSTRUCTIONS = LUA_VERSION_NUM >= 504 ? 4 : 2 };

/* The __pow of the P in `a ^ P ^ b`; see lua/surefoot/sandbox/powers.lua. P is the upvalue, and it holds the
 * exponent from `P ^ b` until `a ^ P`, which is the very next operation. */
static int l_raise_through_operand(lua_State *L) {
  double *exponent = lua_touserdata(L, lua_upvalueindex(1));
  if (lua_rawequal(L, 1, lua_upvalueindex(1))) {
    *exponent = check_operand(L, 2, "the exponent of ^");
    lua_settop(L, 1);
    return 1;
  }
  sf_refund_instructions(L, ADDED_INSTRUCTIONS);
  return push_result(L, power(check_operand(L, 1, "the base of ^"), *exponent));
}

static int l_new_power_operand(lua_State *L) {
  *(double *)lua_newuserdata(L, sizeof(double)) = 0;
  lua_createtable(L, 0, 1);
  lua_pushvalue(L, -2);
  lua_pushcclosure(L, l_raise_through_operand, 1);
  lua_setfield(L, -2, "__pow");
  lua_setmetatable(L, -2);
  return 1;
}

void sf_open_maths_functions(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"sin", l_sin},     {"cos", l_cos},    {"tan", l_tan},     {"asin", l_asin}, {"acos", l_acos},
      {"atan", l_atan},   {"atan2", l_atan}, {"exp", l_exp},     {"log", l_log},   {"log2", l_log2},
      {"log10", l_log10}, {"pow", l_pow},    {"hypot", l_hypot}, {"deg", l_deg},   {NULL, NULL}};
  lua_newtable(L);
  sf_set_functions(L, FUNCTIONS);
  lua_setfield(L, -2, "maths");
  lua_pushcfunction(L, l_new_power_operand);
  lua_setfield(L, -2, "newPowerOperand");
}
