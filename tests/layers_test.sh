#!/usr/bin/env bash
# layers_test.sh CMAKE: the build's check of includes refuses what it should, and nothing else.
set -euo pipefail
check=$(dirname "$0")/../cmake/check_layer.cmake
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

expect() { # VERDICT FILE INCLUDE
  local verdict=allowed
  rm -rf "$root/app"
  mkdir -p "$(dirname "$root/app/shell/$2")"
  echo "#include $3" >"$root/app/shell/$2"
  "$cmake" "-Dfolder=$root/app/shell" '-Dvisible=app/shell;sim/core' -P "$check" 2>/dev/null || verdict=refused
  [[ $verdict == "$1" ]] || {
    echo "$3 in $2 was $verdict" >&2
    exit 1
  }
}

cmake=$1
expect allowed a.cpp '"sim/core/units.h"'
expect allowed a.cpp '<fmt/format.h>'
expect allowed platform/linux/a.cpp '<unistd.h>'
expect refused a.cpp '"app/waves/wave_mode.h"'
expect refused deep/a.h '"app/shell/../julia/julia_mode.h"'
expect refused a.cpp '<unistd.h>'
expect refused a.cpp '<windows.h>'
expect refused a.cpp '"sim/core/platform/linux/private.h"'
