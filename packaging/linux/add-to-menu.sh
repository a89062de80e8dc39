#!/bin/sh
# Add this copy of mdsgui to your applications menu. Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
entry="${XDG_DATA_HOME:-$HOME/.local/share}/applications/mdsgui.desktop"
# The quoting that a desktop entry's Exec key asks for.
program=$(printf '%s' "$here/mdsgui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
mkdir -p "$(dirname "$entry")"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/mdsgui.desktop"
    printf 'Exec="%s" open %%F\nIcon=%s\n' "$program" "$here/mdsgui.svg"
} > "$entry"
echo "Added $entry. Delete that file to undo this."
