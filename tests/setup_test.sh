#!/usr/bin/env bash
# Tries the set-up of a machine with no package manager, against a stand-in for micromamba's release.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/release" "$work/bin"
for program in bash chmod cp dirname head mkdir mv rm sha256sum touch; do
  ln -s "$(command -v "$program")" "$work/bin"
done

cat >"$work/bin/curl" <<'STAND_IN'
#!/usr/bin/env bash
cp "${*: -1}" "${*: -2:1}"
STAND_IN
chmod +x "$work/bin/curl"
cat >"$work/release/micromamba-linux-64" <<'STAND_IN'
#!/usr/bin/env bash
mkdir -p "$4" && cp "$6" "$4/installed"
STAND_IN

set_up() {
  # shellcheck disable=SC2016 # the inner shell expands it
  PATH=$work/bin PHASOR_CACHE=$work/$1 PHASOR_MICROMAMBA_RELEASE=$work/release "$work/bin/bash" -euc \
    'source cmake/environment.sh; provide_environment tools build environment.yml; echo "$tools"' 2>"$work/log"
}

expect_refusal() {
  if set_up "$1"; then
    echo "set-up should have been refused: $2" >&2
    exit 1
  fi
  grep "$2" "$work/log"
}

expect_refusal cache "could not download"
printf '%064d\n' 0 >"$work/release/micromamba-linux-64.sha256"
expect_refusal cache "published checksum"
[[ ! -e $work/cache/bin/micromamba ]]
expect_refusal "with space" "no space"

sha256sum <"$work/release/micromamba-linux-64" >"$work/release/micromamba-linux-64.sha256"
cmp "$(set_up cache)/installed" environment.yml
rm -r "$work/release" "$work/cache/bin"
set_up cache # a second time, it needs neither the network nor the manager
