# shellcheck shell=bash disable=SC2154
# Fetches what third_party/sources.txt pins. Sourced after cmake/environment.sh, from the project's root.

sources=$phasor_cache/sources

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it
  local mirror=${PHASOR_DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null |
    grep -m 1 '/debian/\?$')}
  [[ $mirror ]] || fail "some sources come from Debian; set PHASOR_DEBIAN_MIRROR to the address of any of its mirrors"
  echo "${mirror%/}"
}

# fetch_source FILE SUM FROM WHAT
fetch_source() {
  local file=$1 sum=$2 from=$3 what=$4 mirror choice=(--platform win_amd64 --only-binary :all:)
  if [[ $from == deb* ]]; then
    mirror=$(debian_mirror) || exit
    download "$mirror/pool/main/$what" "$file.part" ||
      fail "could not download $what; if Debian has retired it, take it from Debian's snapshots and save it as $file"
    mv "$file.part" "$file"
    return
  fi
  [[ $from == wheel ]] || choice=(--no-binary "${what%==*}")
  rm -rf "$file.part"
  "$tools/bin/python" -m pip download --quiet --no-deps "${choice[@]}" --dest "$file.part" --require-hashes \
    --requirement <(echo "$what --hash=sha256:$sum") >&2 || fail "could not download $what"
  mv "$file.part"/* "$file"
  rmdir "$file.part"
}

# provide_sources NAME...: unpacks each into $sources/NAME.
provide_sources() {
  local name sum from what file
  mkdir -p "$phasor_cache/downloads"
  for name in "$@"; do
    read -r _ sum from what < <(grep "^$name " third_party/sources.txt)
    [[ ! -e $sources/$name/.$sum ]] || continue
    file=$phasor_cache/downloads/$sum
    [[ -e $file ]] || { say "fetching $what" && fetch_source "$file" "$sum" "$from" "$what"; }
    if [[ $(sha256sum <"$file" | head -c 64) != "$sum" ]]; then
      rm "$file"
      fail "$what does not match its checksum, so it was not used"
    fi
    rm -rf "${sources:?}/$name"
    mkdir -p "$sources/$name"
    if [[ $from == wheel ]]; then
      "$tools/bin/python" -m zipfile --extract "$file" "$sources/$name"
    elif [[ $from == deb ]]; then
      "$tools/bin/x86_64-conda-linux-gnu-ar" p "$file" data.tar.xz | tar --extract --xz --directory "$sources/$name" --no-same-owner
    else
      tar --extract --file "$file" --directory "$sources/$name" --strip-components 1 --no-same-owner
    fi
    touch "$sources/$name/.$sum"
  done
}
