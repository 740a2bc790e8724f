#!/usr/bin/env bash
# tests/sanitize.sh readers          builds for the CPU alone, a file at a time, and tests the readers under ASan and UBSan
# tests/sanitize.sh fuzz [SECONDS]   fuzzes each reader for that long, under ASan and UBSan
# tests/sanitize.sh threads          runs the tests that have threads under TSan
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=cmake/environment.sh
source cmake/environment.sh
tools='' test_tools=''
provide_environment tools build environment.yml
provide_environment test_tools test tests/environment.yml
# shellcheck source=packaging/sources.sh
source packaging/sources.sh
provide_sources miniaudio
PATH=$tools/bin:$PATH
folder=build-${1:?readers, fuzz or threads}
optimise=-O1

build() {
  local sanitizers=$1 target=$2
  cmake -S . -B "$folder" -G Ninja -DCMAKE_PREFIX_PATH="$tools" -DPHASOR_CUDA=OFF -DCMAKE_BUILD_TYPE=Sanitized \
    -DPHASOR_MINIAUDIO="$sources/miniaudio/miniaudio" \
    -DCMAKE_CXX_COMPILER="$test_tools/bin/clang++" -DCMAKE_BUILD_RPATH="$tools/lib" \
    -DCMAKE_CXX_FLAGS="--no-default-config --target=x86_64-conda-linux-gnu --gcc-toolchain=$tools \
--sysroot=$tools/x86_64-conda-linux-gnu/sysroot -isystem $tools/include $optimise -gline-tables-only -D_GLIBCXX_ASSERTIONS \
-DHWY_COMPILE_ONLY_STATIC -fsanitize=$sanitizers -fno-sanitize-recover=all" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$tools/lib" "${@:3}" >/dev/null
  cmake --build "$folder" --target "$target"
}

if [[ $1 == readers ]]; then
  optimise=-O0
  build address,undefined phasor_tests -DPHASOR_TESTS=ON -DPHASOR_TEST_TOOLS="$test_tools" -DPHASOR_WERROR=ON \
    -DPHASOR_TEST_FILES='/(document|drawing|expression|formula|keeping|lab_launch|lesson|links|npy|places)_test'
  # The last two are long simulations, which take minutes in this build.
  exec ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --exclude-regex '^(Setup|Package|Ports|Repeat)[.]|SharedOut|RunsBothSides'
fi

if [[ $1 == threads ]]; then
  build thread phasor_tests -DPHASOR_TESTS=ON -DPHASOR_TEST_TOOLS="$test_tools"
  export TSAN_OPTIONS='halt_on_error=1 ignore_noninstrumented_modules=1'
  exec "$folder/phasor_tests" --gtest_filter='Agreement.Stepping*:Player*:Explorer.A*Picture*:Engine*:Window.ARec*:Monkey*'
fi

build address,undefined,fuzzer-no-link phasor_fuzz -DPHASOR_FUZZ=ON
seed() { # READER, with a sample on stdin
  mkdir -p "$folder/$1"
  cat >"$(mktemp "$folder/$1/seed-XXXXXX")"
}
for file in assets/scenes/*.toml assets/lessons/* tests/app/samples/*.toml; do seed s <"$file"; done
for file in assets/kernels/*.cu; do seed k <"$file"; done
seed k <<<$'import cupy\ndef f(n=4):\n  k = RawKernel(f"__global__ void k(int* a) {{ *a = {n}; }}" + "%d" % n, "k")\n  k((1,), (n,), (zeros(n),))\nf(2)'
for file in tests/app/places/*; do seed l <"$file"; done
seed g <tests/app/samples/explorer-1.png
seed q <<<'asin(633 nm / (2.5e-3 mm + −1 µm))^2 * max(c / 2.4GHz, 30%)'
seed f <<<'c*sin(z)^3 + 2z(1 − a/z^2) + exp(conj(z)) + i'
printf 'GIMP Palette\nName: a\n#\n0 12 255 blue\n256 3 4 ; b\r\n' | seed p
printf '\x93NUMPY\x01\x00\x3b\x00%s\n12345678' "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }" | seed n
cd "$folder"
for reader in q f p l n g k s; do
  PHASOR_READER=$reader ./phasor_fuzz -max_total_time="${2:-60}" -timeout=10 -max_len=6000 -verbosity=0 \
    -print_funcs=0 -print_final_stats=1 "$reader"
done
