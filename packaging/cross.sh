# shellcheck shell=bash disable=SC2154
# Builds for Windows and the browser, in build-windows/ and build-web/. Sourced by ./run, which has set `tools`.
# shellcheck source=packaging/sources.sh
source packaging/sources.sh

# Each of these two sets `compiler` to the environment, and how CMake and GMP are to use it.
prepare_windows() {
  provide_environment compiler windows packaging/windows/environment.yml
  provide_sources glad glfw googletest nsis nvrtc
  toolchain=$PWD/packaging/windows/toolchain.cmake
  autotools=(--host=x86_64-w64-mingw32 "CFLAGS=-O2 -std=gnu17")
  gmp_options=(--enable-fat)
  options=(-DPHASOR_TESTS=ON)
  usual_target=phasor
}

prepare_web() {
  provide_environment compiler web packaging/web/environment.yml
  local emscripten
  emscripten=$(echo "$compiler"/lib/emscripten-*)
  export EM_CONFIG=$compiler/phasor.config
  printf "LLVM_ROOT = '%s'\nBINARYEN_ROOT = '%s'\nNODE_JS = '%s'\nCACHE = '%s'\n" \
    "$compiler/bin" "$cross_tools" "$compiler/bin/node" "$compiler/cache" >"$EM_CONFIG"
  toolchain=$emscripten/cmake/Modules/Platform/Emscripten.cmake
  # Clang itself, since emcc takes longer to start than these many small files take to compile. It links no library,
  # so every function seems to be there, and all but one are.
  autotools=(--host=none-none-none AR=llvm-ar RANLIB=llvm-ranlib NM=llvm-nm ac_cv_func_obstack_vprintf=no
    "CC=clang --no-default-config --target=wasm32-unknown-emscripten --sysroot=$emscripten/cache/sysroot"
    "CFLAGS=-O2 -std=gnu17 -matomics -mbulk-memory" "LDFLAGS=-nostdlib -Wl,--no-entry,--allow-undefined")
  gmp_options=(--disable-assembly)
  options=(-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY) # a trial link would build libraries that are not needed
  usual_target=site
}

# GMP and MPFR have builds of their own. CMake compiles the other libraries.
provide_mpfr() {
  mpfr=$phasor_cache/mpfr/$system-$(grep -E '^(gmp|mpfr) ' third_party/sources.txt | sha256sum | head -c 12)
  [[ ! -e $mpfr/.complete ]] || return 0
  say "building GMP and MPFR (once)"
  rm -rf "$mpfr"
  mkdir -p "$mpfr"/work/{gmp,mpfr} "$sources/gmp/doc"
  printf 'all install:\n' >"$sources/gmp/doc/Makefile.in" # Debian leaves the manual out
  local shared=(--prefix="$mpfr" --disable-shared --disable-dependency-tracking "${autotools[@]}")
  {
    (cd "$mpfr/work/gmp" && "$sources/gmp/configure" "${shared[@]}" "${gmp_options[@]}" CC_FOR_BUILD="$tools/bin/gcc" &&
      make -j "$(nproc)" && make install) &&
      (cd "$mpfr/work/mpfr" && "$sources/mpfr/configure" "${shared[@]}" --with-gmp="$mpfr" --enable-thread-safe \
        --disable-float128 --disable-decimal-float --disable-maintainer-mode && make -C src -j "$(nproc)" install)
  } >"$mpfr/log" 2>&1 || fail "could not build GMP and MPFR; see $mpfr/log"
  rm -rf "$mpfr/work"
  touch "$mpfr/.complete"
}

# cross_build windows|web TARGET...
cross_build() (
  local system=$1 folder=build-$1 options=()
  provide_environment cross_tools cross packaging/environment.yml
  provide_sources giflib gmp imgui libpng miniaudio mpfr plutosvg zlib
  "prepare_$system"
  PATH=$compiler/bin:$cross_tools/bin:$tools/bin:$PATH
  provide_mpfr
  options+=(-DCMAKE_TOOLCHAIN_FILE="$toolchain" -DPHASOR_SOURCES="$sources" -DPHASOR_MPFR_PREFIX="$mpfr"
    -DPHASOR_HOST_TOOLS="$tools" -DPHASOR_CROSS_TOOLS="$compiler"
    -DCMAKE_CUDA_COMPILER="$tools/bin/nvcc" -DCMAKE_CUDA_HOST_COMPILER="$tools/bin/g++" -DCMAKE_CUDA_ARCHITECTURES="${CUDAARCHS:-75}")
  if [[ $(cat "$folder/.configured" 2>/dev/null) != "$PWD ${options[*]}" ]]; then
    # Another list of GPUs need not compile all the C++ again.
    grep -qsF "$compiler" "$folder/.configured" || rm -rf "$folder"
    configure -DPHASOR_WERROR=ON -DCMAKE_UNITY_BUILD=ON "${options[@]}"
    echo "$PWD ${options[*]}" >"$folder/.configured"
  fi
  (($# > 1)) || set -- "$system" "$usual_target"
  build "${@:2}"
)
