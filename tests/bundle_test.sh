#!/usr/bin/env bash
# bundle_test.sh CMAKE CXX OBJDUMP: bundles a program from a prefix whose library has a namesake on the host.
set -euo pipefail
cmake=$1 cxx=$2 objdump=$3
script=$(realpath "$(dirname "$0")/../packaging/linux/bundle.cmake")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p prefix/lib root/bin miniaudio
echo "a licence" >miniaudio/LICENSE

# link FILE LIBRARY...: a file that needs those, and has no search path of its own.
link() {
  "$cxx" -x c++ /dev/null -x none -shared -nostdlib -Wl,--no-as-needed,-soname,"${1##*/}" -o "$@"
  echo "file(RPATH_REMOVE FILE $1)" >strip.cmake
  "$cmake" -P strip.cmake
}
bundle() {
  "$cmake" -DCMAKE_INSTALL_PREFIX="$work/root" -Dprefix="$work/prefix" -Dprogram="$work/program" -Dsearch=/lib \
    -Dobjdump="$objdump" -DPHASOR_SOURCES="$work" -P "$script"
}

# The host's libstdc++ needs libgcc_s, which this prefix lacks, and not libours.
link prefix/lib/libours.so.1
link prefix/lib/libunused.so.1
link prefix/lib/libstdc++.so.6 prefix/lib/libours.so.1
link program prefix/lib/libstdc++.so.6
"$cxx" -x c++ /dev/null -shared -nostdlib -Wl,-rpath,/somewhere -o root/bin/phasor

bundle
diff <(ls root/lib) <(printf '%s\n' libours.so.1 libstdc++.so.6)

rm prefix/lib/libours.so.1
if bundle 2>log; then
  echo "a library that the prefix lacks should have been refused" >&2
  exit 1
fi
tr -s '\n ' ' ' <log | grep "needs libours.so.1"
