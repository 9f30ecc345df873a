# shellcheck shell=bash
# Fetches other projects' sources from Debian into build/sources/. It needs setup.sh.
# apt gets a state folder of its own there, so the system's package lists are left alone.

# shellcheck disable=SC2154 # setup.sh sets root.
sources=$root/build/sources

# private_apt COMMAND ARGUMENT...: runs apt-get or apt-cache on the private state.
private_apt() {
  local state=$sources/apt
  "$1" -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/parts" -o Dir::State::Lists="$state/lists" \
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# Lists the sources of each archive from which the system takes Debian's main component.
prepare_private_apt() {
  local state=$sources/apt
  [[ -z ${is_private_apt_fresh:-} ]] || return 0
  has_command apt-get || die "fetches sources with apt, so it needs Debian"
  require_packages dpkg-dev
  mkdir -p "$state/parts" "$state/lists/partial"
  list_debian_archives >"$state/parts/debian.list"
  if [[ ! -s $state/parts/debian.list ]]; then
    quietly as_root apt-get update
    list_debian_archives >"$state/parts/debian.list"
  fi
  quietly private_apt apt-get update || die "could not list Debian's source packages"
  is_private_apt_fresh=true
}

list_debian_archives() {
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' "Origin: Debian" "Component: main" | sort -u
}

# fetch_source PACKAGE WANTED: WANTED is the package's name as apt takes it, with or without a release.
fetch_source() {
  local download=$sources/download
  rm -rf "$download" && mkdir "$download"
  (cd "$download" && private_apt apt-get source --only-source "$2") >"$sources/log" 2>&1 &&
    mv "$download"/*/ "$sources/$1"
}

# require_source PACKAGE: unpacks the source package, with Debian's patches, in build/sources/PACKAGE.
require_source() {
  local package=$1 codename
  [[ ! -d $sources/$package ]] || return 0
  prepare_private_apt
  say "Fetching the source of $package"
  fetch_source "$package" "$package" && return
  # A mirror may list an update whose source it does not hold.
  codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  say "The newest source of $package is not on the mirror, so this takes the one that $codename was released with"
  fetch_source "$package" "$package/$codename" || die "could not fetch the source of $package; see build/sources/log"
}

require_sources() {
  local package
  for package in "$@"; do require_source "$package"; done
}

# Debian's luaconf.h includes a header that its packaging writes.
require_lua54_source() {
  require_source lua5.4
  local header=$sources/lua5.4/src/lua5.4-deb-multiarch.h
  [[ -f $header ]] || echo '#define DEB_HOST_MULTIARCH ""' >"$header"
}
