#!/usr/bin/env bash
# Runs commands.txt, and compares each output and exit status with the first release's.
# Usage: replay.sh FOLDER_OF_PROGRAMS
set -u
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 2

while read -r line; do
  echo "\$ $line"
  PATH=$1:$PATH bash -c "$line" </dev/null 2>/dev/null
  echo "status $?"
done <"$here/commands.txt" | diff "$here/expected.txt" -
