# shellcheck shell=bash
# Finds or makes the pinned conda-forge environments. Sourced by ./run and .ci/lint, from the project's root.

phasor_cache=${PHASOR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/phasor}
micromamba_release=${PHASOR_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

say() { printf 'phasor: %s\n' "$*" >&2; }
fail() {
  say "$*"
  exit 1
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --location --silent --show-error --output "$2" "$1"
  else
    wget --quiet --output-document "$2" "$1"
  fi
}

fetch_micromamba() {
  local target=$1 asset=$micromamba_release/micromamba-linux-64 published actual
  say "no micromamba, mamba or conda is on PATH; fetching micromamba"
  mkdir -p "$(dirname "$target")"
  { download "$asset" "$target.part" && download "$asset.sha256" "$target.sha256"; } ||
    fail "could not download $asset; install micromamba, mamba or conda and try again"
  published=$(head -c 64 "$target.sha256")
  actual=$(sha256sum <"$target.part" | head -c 64)
  if [[ $published != "$actual" ]]; then
    rm -f "$target.part"
    fail "the downloaded micromamba does not match its published checksum, so it was not run"
  fi
  chmod +x "$target.part"
  mv "$target.part" "$target"
}

create_environment() {
  local prefix=$1 file=$2 manager
  manager=$(command -v micromamba || command -v mamba || command -v conda || echo "$phasor_cache/bin/micromamba")
  [[ -x $manager ]] || fetch_micromamba "$manager"
  rm -rf "$prefix" # what an interrupted attempt left
  if [[ $manager == */micromamba ]]; then
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$phasor_cache/mamba} "$manager" create --yes --prefix "$prefix" --file "$file"
  else
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --prefix "$prefix" --file "$file"
  fi >&2 || fail "could not install the packages in $file"
  touch "$prefix/.complete"
}

# provide_environment VARIABLE NAME FILE: sets VARIABLE to the folder that holds FILE's packages.
provide_environment() {
  local prefix
  [[ $phasor_cache != *[[:space:]]* ]] ||
    fail "the compiler cannot live in '$phasor_cache'; set PHASOR_CACHE to a folder whose path has no space"
  prefix=$phasor_cache/envs/$2-$(sha256sum <"$3" | head -c 12)
  if [[ ! -e $prefix/.complete ]]; then
    say "installing the $2 tools into $prefix (once)"
    create_environment "$prefix" "$3"
  fi
  printf -v "$1" %s "$prefix"
}
