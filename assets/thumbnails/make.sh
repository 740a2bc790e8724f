#!/usr/bin/env bash
# Renders the gallery's pictures: of the scenes that are named, or of all. It needs build/phasor and ffmpeg.
set -euo pipefail
cd "$(dirname "$0")"
phasor=../../build/phasor
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A pulse has left by the end of its scene, and a lesson borrows a scene's picture.
arguments_for() {
  case $1 in
    pulse-on-glass) echo "$1 --set domain.duration=19fs --set view.range=0.5" ;;
    fabry-perot) echo "$1 --set domain.duration=26fs" ;;
    bragg-mirror) echo "$1 --set domain.duration=24fs" ;;
    doppler) echo "$1 --set domain.duration=210ns" ;;
    siren) echo "$1 --set domain.duration=95ms" ;;
    whispering-gallery) echo "$1 --set domain.duration=33ms" ;;
    organ-pipe) echo "$1 --set domain.duration=29.5ms" ;;
    string-pulse) echo "$1 --set domain.duration=215ms" ;;
    time-mirror) echo "$1 --set domain.duration=62fs" ;;
    ground-radar) echo "$1 --set domain.duration=19ns" ;;
    band-diagram) echo "$1 --set view.range=0.4" ;;
    rainbow) # one white pulse has no crests, which so small a picture could not show
      echo "$1 --set radius=12um --set domain.cell=28nm --set domain.duration=400fs --set view.range=0.14" \
        "--set source.0.enabled=false --set source.2.enabled=false" \
        "--set source.1.waveform=pulse --set source.1.bandwidth=300THz"
      ;;
    lesson-matter) echo nanowire ;;
    lesson-polarisation) echo "light-wave --set roundness=45deg" ;;
    lesson-radiation) echo half-wave-antenna ;;
    lesson-waves) echo "huygens --set count=4" ;;
    lesson-sound) echo "siren --set speed=500m/s --set domain.duration=38ms" ;;
    lesson-interference) echo "two-sources --set view.show=intensity" ;;
    lesson-refraction) echo prism ;;
    lesson-guiding-light) echo "fibre --set core=4um --set order=2" ;;
    lesson-antennas) echo phased-array ;;
    lesson-julia) echo julia-rabbit ;;
    lesson-dynamics) echo rays-rabbit ;;
    lesson-gpu) echo "julia-spirals --set palette=fire" ;;
    *) echo "$1" ;;
  esac
}

names=("$@")
(($# > 0)) || mapfile -t names < <({ $phasor list && $phasor list --lessons; } | cut -d ' ' -f 1)
for name in "${names[@]}"; do
  read -ra arguments <<<"$(arguments_for "$name")"
  $phasor render "${arguments[@]}" --size 640x360 -o "$scratch/large.png"
  # A browser downloads them all, so a busy picture gets fewer colours, unless they are its subject.
  for colours in 48 20; do
    ffmpeg -v error -y -i "$scratch/large.png" -compression_level 9 -vf \
      "scale=320:180:flags=area,split[a][b];[a]palettegen=max_colors=${colours}[p];[b][p]paletteuse=dither=none" "$name.png"
    if [[ $name == rainbow ]] || (($(stat -c %s "$name.png") <= 6000)); then break; fi
  done
done
