#!/usr/bin/env bash
# Puts this unpacked copy of Phasor in the desktop's menu. Run it again after moving the folder.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$root/share/applications/phasor.desktop"
  printf 'Exec="%s/bin/phasor" %%f\nIcon=%s/share/icons/hicolor/scalable/apps/phasor.svg\n' "$root" "$root"
} >"$menu/phasor.desktop"
echo "wrote $menu/phasor.desktop"
