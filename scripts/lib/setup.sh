# shellcheck shell=bash
# What every script starts with: installing packages, building, and finding the build from Lua.
# A LUA argument is 5.4 or luajit.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Debian's names. Each list stands alone on top of build_packages.
# shellcheck disable=SC2034 # The scripts that source this file use them.
{
  build_packages=(gcc g++ make cmake pkg-config libbullet-dev
    libassimp-dev libtinygltf-dev nlohmann-json3-dev libmeshoptimizer-dev libdraco-dev
    lua5.4 liblua5.4-dev luajit libluajit-5.1-dev)
  love_packages=(love libgl1 libglx-mesa0 libgl1-mesa-dri)
  virtual_display_packages=(xvfb xauth)
}

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "${0##*/}: $*"
  exit 1
}

has_command() {
  command -v "$1" >/dev/null
}

# Prints the comment at the top of the running script.
show_usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    say "$output"
    return 1
  }
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# require_packages PACKAGE...: installs those that are missing. Without apt it can only name them.
require_packages() {
  if ! has_command apt-get || ! has_command dpkg-query; then
    say "This system has no apt, so nothing is installed. You need what Debian calls: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || has_command sudo || die "there is no sudo; as root, run: apt-get install ${missing[*]}"

  say "Installing with apt: ${missing[*]}"
  quietly as_root apt-get update || say "apt-get update failed; trying the package lists at hand"
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" ||
    die "could not install: ${missing[*]}"
}

# install_from_conda_forge FOLDER NAME=VERSION...: for tools that Debian does not have.
install_from_conda_forge() {
  local folder=$1
  shift
  has_command micromamba || die "needs $*. Put them on PATH (conda-forge has them, as have their projects'" \
    "release pages), or install micromamba and this script will fetch them into ${folder#"$root/"}/"
  say "Installing from conda-forge into ${folder#"$root/"}/: $*"
  rm -rf "$folder"
  quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$@" ||
    die "could not install $*"
}

project_version() {
  sed -n 's/^project(surefoot VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"
}

# interpreter LUA: prints the command that runs it.
interpreter() {
  case $1 in
    5.4) echo lua5.4 ;;
    luajit) echo luajit ;;
    *) die "the Lua is 5.4 or luajit, not '$1'" ;;
  esac
}

# configure SOURCE NAME [CMAKE_OPTION...]: prepares build/NAME. Warnings are errors when CI is set.
configure() {
  local source=$1 name=$2 werror=OFF
  shift 2
  [[ -z ${CI:-} ]] || werror=ON
  quietly cmake -S "$source" -B "$root/build/$name" -DSUREFOOT_WERROR=$werror "$@" ||
    die "could not configure build/$name"
}

# compile NAME: builds build/NAME, showing only the compiler's complaints.
compile() {
  say "Building build/$1"
  cmake --build "$root/build/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null ||
    die "could not build build/$1"
}

# build LUA [NAME [CMAKE_OPTION...]]: builds the C modules in build/NAME; NAME defaults to LUA.
build() {
  local name=${2:-$1}
  configure "$root" "$name" -DSUREFOOT_LUA="$1" "${@:3}"
  compile "$name"
}

# use_build NAME: from here on, Lua and LÖVE find surefoot in the checkout and in build/NAME.
use_build() {
  unset LUA_PATH_5_4 LUA_CPATH_5_4
  export LUA_PATH="$root/lua/?.lua;;" LUA_CPATH="$root/build/$1/?.so;;"
}
