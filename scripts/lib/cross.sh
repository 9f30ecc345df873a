# shellcheck shell=bash
# Builds for other systems with zig, whose one download holds a C and C++ compiler for all of them.
# It needs setup.sh.

zig_version=0.15.2

# shellcheck disable=SC2154 # setup.sh sets root.
cross=$root/build/cross

# For each target: zig's name for it, with the oldest system that it must run on, and CMake's name for the system.
declare -A zig_target=(
  [linux-x64]=x86_64-linux-gnu.2.17
  [linux-arm64]=aarch64-linux-gnu.2.17
  [windows-x64]=x86_64-windows-gnu
  [macos-x64]=x86_64-macos.10.13
  [macos-arm64]=aarch64-macos.11.0
)
declare -A cmake_system=([linux]=Linux [windows]=Windows [macos]=Darwin)

# write_tool NAME ZIG_ARGUMENT...: writes build/cross/bin/NAME, because build tools want a command of one word.
write_tool() {
  printf '#!/bin/sh\nexec zig %s "$@"\n' "${*:2}" >"$cross/bin/$1"
  chmod +x "$cross/bin/$1"
}

# Debian has no zig. Its options change between versions, so it is pinned.
require_zig() {
  PATH=$cross/bin:$cross/zig/bin:$PATH
  if ! has_command zig || [[ $(zig version) != "$zig_version" ]]; then
    install_from_conda_forge "$cross/zig" "zig=$zig_version"
    hash -r
  fi
  export ZIG_GLOBAL_CACHE_DIR=$cross/cache ZIG_LOCAL_CACHE_DIR=$cross/cache

  local target tool
  mkdir -p "$cross/bin"
  for tool in ar ranlib dlltool; do write_tool "zig-$tool" $tool; done
  for target in "${!zig_target[@]}"; do
    for tool in cc c++; do write_tool "$target-$tool" $tool -target "${zig_target[$target]}"; done
  done
}

# zig's own linker for macOS cannot hide libc++, which would then be mixed with the host's. So LLVM's links instead.
# write_macos_linker TARGET: writes build/cross/bin/TARGET-ld, which adds the runtime libraries that zig would.
write_macos_linker() {
  local target=$1 processor=arm64 system=${zig_target[$1]#*macos.} probe=$cross/probe.cpp library runtime=()
  [[ $target == *arm64 ]] || processor=x86_64
  echo 'void probe() { throw 0; }' >"$probe"
  # zig builds the libraries for this link, and -v names them.
  for library in $("$target-c++" -O2 -s -shared -v "$probe" -o "$probe.so" 2>&1 | grep -oE 'cache/o/[^ ]+\.a'); do
    runtime+=("$cross/$library")
  done
  ((${#runtime[@]})) || die "zig could not build its runtime libraries for $target"
  {
    printf '#!/usr/bin/env bash\nexec ld64.lld-16 -arch %s -platform_version macos %s %s "$@"' $processor "$system" "$system"
    printf ' %q' "$(zig_library_folder)/libc/darwin/libSystem.tbd" "${runtime[@]}"
  } >"$cross/bin/$target-ld"
  chmod +x "$cross/bin/$target-ld"
}

zig_library_folder() {
  zig env | sed -n 's/.*\.lib_dir = "\(.*\)",/\1/p' | xargs -d '\n' realpath
}

# configure_for TARGET [CMAKE_OPTION...]: prepares build/cross/TARGET.
configure_for() {
  local target=$1 linker=()
  if [[ $target == macos-* ]]; then
    write_macos_linker "$target"
    linker=(-DCMAKE_LINKER="$cross/bin/$target-ld")
  fi
  configure "$root" "cross/$target" -DCMAKE_TOOLCHAIN_FILE="$root/cmake/ZigToolchain.cmake" \
    -DCMAKE_SYSTEM_NAME="${cmake_system[${target%-*}]}" \
    -DCMAKE_C_COMPILER="$cross/bin/$target-cc" -DCMAKE_CXX_COMPILER="$cross/bin/$target-c++" \
    -DCMAKE_AR="$cross/bin/zig-ar" -DCMAKE_RANLIB="$cross/bin/zig-ranlib" "${linker[@]}" "${@:2}"
}
