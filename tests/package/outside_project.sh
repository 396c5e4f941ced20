#!/usr/bin/env bash
# Builds an outside program against Backtrack. Usage: outside_project.sh installed|fetched BUILD CXX
set -euo pipefail
way=$1 build=$2
export CXX=$3
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ "$way" = installed ]; then
  # From cpack's tarball, which is unpacked somewhere else than it was installed.
  cpack --config "$build/CPackConfig.cmake" -B "$work/pack"
  mkdir "$work/prefix"
  tar -xf "$work"/pack/*.tar.gz -C "$work/prefix" --strip-components=1
  [ "$("$work/prefix/bin/backtrack" queens 8 --count)" = 92 ]
  cmake -G Ninja -S "$here/consumer" -B "$work/out" -DCMAKE_PREFIX_PATH="$work/prefix"
  cmake --build "$work/out"
  [ "$("$work/out/header_only")" = 92 ]
else
  # A repository of the files as they are now, so that uncommitted changes are tested too.
  mkdir "$work/origin"
  cp -R "$here"/../../{CMakeLists.txt,LICENSE,cmake,cli,framework,problems} "$work/origin"
  git -C "$work/origin" init --quiet --initial-branch=main
  git -C "$work/origin" add .
  git -C "$work/origin" -c user.name=test -c user.email=test@localhost commit --quiet -m Test
  cmake -G Ninja -S "$here/consumer" -B "$work/out" -DGIT_URL="file://$work/origin"
  cmake --build "$work/out" --target solver
fi
[ "$("$work/out/solver" --count)" = 12 ]
