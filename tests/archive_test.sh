#!/usr/bin/env bash
# archive_test.sh ARCHIVE: Linux's archive runs, asks no more of glibc than the manual says, and has its notices.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar --extract --file "$1" --directory "$work" --strip-components 1
cd "$work"

bin/phasor kernel times-three --backend cpu
printf '#include <%s>\n' cuda_fp16.h cuda_bf16.h cuComplex.h cub/cub.cuh >headers.cu
echo '__global__ void k(half* a) { __shared__ cub::BlockScan<int, 256>::TempStorage room; }' >>headers.cu
bin/phasor kernel headers.cu --check
bin/phasor render lens -o lens.html
grep -q 'name="link" content="scene=lens"' lens.html

newest=$(grep -rhaoP '\x00GLIBC_\K2[.][0-9]+' bin lib | sort -uV | tail -n 1)
echo "it needs glibc $newest"
[[ $(printf '%s\n' "$newest" 2.28 | sort -V | tail -n 1) == 2.28 ]]

licences=share/doc/phasor/licences
for part in dbus freetype giflib gmp libgcc libstdcxx mpfr cuda-nvrtc font-ttf-ubuntu; do
  grep -A 1 "^$part " $licences/index.txt | grep -q 'source: [a-z]*://'
  [[ $(ls $licences/$part) ]]
done
grep -q 'GNU GENERAL PUBLIC LICENSE' $licences/{gmp,mpfr,libgcc}/COPYINGv3
