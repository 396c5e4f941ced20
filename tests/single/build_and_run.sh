#!/usr/bin/env bash
# Builds exercise.cpp beside a copy of single.hpp, with no other set-up, and checks what it prints.
# Usage: build_and_run.sh native|libcxx|windows|old_standard SINGLE_HPP CXX
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$2" "$here/exercise.cpp" "$work"
cd "$work"

skipWithout() { "$@" &>/dev/null || { echo "Skipped: this fails: $*" && exit 77; }; }
flags=(-std=c++20 -Wall -Wextra -Wpedantic -Werror exercise.cpp -o exercise.exe)
expectOutput() { "$@" | tr -d '\r' | diff "$here/expected.txt" -; }

case $1 in
  native)
    if grep '^#include' single.hpp | grep -v '^#include <[a-z_]*>'; then exit 1; fi
    "$3" "${flags[@]}"
    expectOutput ./exercise.exe
    "$3" "${flags[@]}" -DWITH_RANGE_V3
    expectOutput ./exercise.exe
    ;;
  libcxx)
    skipWithout clang++-16 -stdlib=libc++ -E -include version -x c++ /dev/null
    clang++-16 -stdlib=libc++ "${flags[@]}"
    expectOutput ./exercise.exe
    ;;
  windows)
    skipWithout command -v x86_64-w64-mingw32-g++-posix
    skipWithout command -v wine
    x86_64-w64-mingw32-g++-posix -static "${flags[@]}"
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT
    expectOutput wine exercise.exe
    ;;
  old_standard)
    echo '#include <backtrack/backtrack.hpp>' >headers.cpp
    for file in exercise.cpp headers.cpp; do
      if "$3" -std=c++17 -I"$here/../../framework/include" -fsyntax-only $file 2>errors; then exit 1; fi
      [ "$(grep -c 'error:' errors)" = 1 ]
      grep -q 'error:.*needs C++20' errors
    done
    ;;
esac
