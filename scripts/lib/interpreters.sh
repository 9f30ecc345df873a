# shellcheck shell=bash
# Builds Lua 5.4 and LuaJIT for Windows and for ARM64 Linux, and runs them under wine and qemu.
# It needs setup.sh, sources.sh and cross.sh. A PLATFORM is linux-x64, linux-arm64 or windows-x64.

# shellcheck disable=SC2154 # The files named above set these.
interpreters=$cross/interpreters

# These run in the folder that they fill, and take the platform.
build_lua54() {
  local src=$sources/lua5.4/src library
  mapfile -t library < <(find "$src" -name '*.c' ! -name lua.c ! -name luac.c)
  if [[ $1 == windows-* ]]; then
    "$1-cc" -O2 -s -shared -DLUA_BUILD_AS_DLL "${library[@]}" -o lua54.dll -Wl,--out-implib,lua.lib
    "$1-cc" -O2 -s -DLUA_BUILD_AS_DLL "$src/lua.c" lua.lib -o lua.exe
  else
    "$1-cc" -O2 -s -DLUA_USE_LINUX -rdynamic "${library[@]}" "$src/lua.c" -o lua
  fi
}

build_luajit() {
  # Without these flags on each link, zig would first build its sanitizer's runtime, which is slow.
  local options=(HOST_CC=gcc CC="$1-cc -O2 -s" TARGET_AR="zig-ar rcs" TARGET_STRIP=true -j "$(getconf _NPROCESSORS_ONLN)")
  cp -R "$sources/luajit" source
  if [[ $1 == windows-* ]]; then
    make -C source/src "${options[@]}" TARGET_SYS=Windows TARGET_XSHLDFLAGS="-shared -Wl,--out-implib,lua.lib"
    cp source/src/{lua51.dll,lua.lib} .
    cp source/src/luajit.exe lua.exe
  else
    make -C source/src "${options[@]}" BUILDMODE=static TARGET_LIBS=-lunwind
    cp source/src/luajit lua
  fi
  rm -r source
}

# build_lfs PLATFORM HEADERS: LuaFileSystem is the one C module that busted cannot do without.
build_lfs() {
  local output=(-o lfs.so)
  [[ $1 != windows-* ]] || output=(lua.lib -o lfs.dll)
  "$1-cc" -O2 -s -shared -I "$2" "$sources/lua-filesystem/src/lfs.c" "${output[@]}"
}

# require_interpreter PLATFORM LUA
require_interpreter() {
  local platform=$1 lua=$2 folder=$interpreters/$1-$2 headers=$sources/luajit/src
  [[ $platform != linux-x64 && ! -f $folder/ready ]] || return 0
  [[ $lua == luajit ]] || headers=$sources/lua5.4/src
  say "Building $(interpreter "$lua") for $platform"
  rm -rf "$folder" && mkdir -p "$folder"
  (
    cd "$folder" || exit
    if [[ $lua == luajit ]]; then quietly build_luajit "$platform"; else quietly build_lua54 "$platform"; fi &&
      quietly build_lfs "$platform" "$headers"
  ) || die "could not build $(interpreter "$lua") for $platform"
  touch "$folder/ready"
}

# Wine makes its folder at the first start, which two programs must not do at once.
prepare_wine() {
  export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
  [[ -d $WINEPREFIX ]] || quietly wine wineboot --init || die "could not start wine"
}

# run_lua PLATFORM LUA ARGUMENT...: a run that hangs is stopped, and fails.
run_lua() {
  local platform=$1 lua=$2 folder=$interpreters/$1-$2 limit=(timeout --foreground 10m)
  shift 2
  case $platform in
    linux-x64) "${limit[@]}" "$(interpreter "$lua")" "$@" ;;
    linux-arm64) LUA_CPATH="$folder/?.so" "${limit[@]}" qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/lua" "$@" ;;
    windows-x64) LUA_CPATH="$folder/?.dll" LANG=C.UTF-8 "${limit[@]}" wine "$folder/lua.exe" "$@" ;;
  esac
}
