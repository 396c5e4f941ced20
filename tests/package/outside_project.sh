#!/usr/bin/env bash
# Builds an outside program against Backtrack.
# Usage: outside_project.sh installed|system|fetched|framework_only BUILD CXX
# `installed` unpacks the package that cpack makes, and `system` uses one that is installed already.
set -euo pipefail
way=$1 build=$2
export CXX=$3
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Whether a project configures that finds the package with these arguments, and then tests this.
configures() {
  mkdir -p "$work/probe"
  rm -rf "$work/probe/out"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(probe LANGUAGES CXX)' \
    "find_package(backtrack CONFIG REQUIRED $1)" "if(NOT ($2))" 'message(FATAL_ERROR no)' 'endif()' \
    >"$work/probe/CMakeLists.txt"
  cmake -G Ninja -S "$work/probe" -B "$work/probe/out" -DCMAKE_PREFIX_PATH="$work/prefix" "${@:3}" >"$work/log" 2>&1
}

refused() {
  if configures "$1" TRUE "${@:3}"; then return 1; fi
  grep -q "$2" "$work/log"
}

makeRepository() {
  # Of the files as they are now, so that uncommitted changes are tested too.
  mkdir "$work/origin"
  cp -R "$here"/../../{CMakeLists.txt,LICENSE,cmake,cli,framework,problems} "$work/origin"
  git -C "$work/origin" init --quiet --initial-branch=main
  git -C "$work/origin" add .
  git -C "$work/origin" -c user.name=test -c user.email=test@localhost commit --quiet -m Test
}

if [ "$way" = framework_only ]; then
  bare=(-DCMAKE_DISABLE_FIND_PACKAGE_{Boost,EXPAT,hwy,nlohmann_json}"=ON")
  makeRepository
  cmake --install "$build" --prefix "$work/prefix" >/dev/null
  for source in -DCMAKE_PREFIX_PATH="$work/prefix" -DGIT_URL="file://$work/origin" -DFOLDER="$work/origin"; do
    rm -rf "$work/out"
    cmake -G Ninja -S "$here/consumer" -B "$work/out" -DFRAMEWORK_ONLY=ON "$source" "${bare[@]}"
    cmake --build "$work/out" --target framework_only
    [ "$("$work/out/framework_only" | wc -l)" = 13 ]
    # The way `fetched` builds the constraints from their source.
    [[ $source == -DCMAKE_PREFIX_PATH=* ]] || continue
    cmake --build "$work/out"
    [ "$("$work/out/constraints_only")" = 6 ]
  done
  [ -f "$work/prefix/include/backtrack/single.hpp" ]

  configures 'COMPONENTS framework' 'backtrack_framework_FOUND AND NOT backtrack_cli_FOUND' "${bare[@]}"
  configures 'OPTIONAL_COMPONENTS mpi' 'TARGET backtrack::cli AND NOT backtrack_mpi_FOUND' \
    -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
  [ ! -x "$build/bin/backtrack-mpi" ] || configures 'COMPONENTS mpi' backtrack_mpi_FOUND
  refused 'COMPONENTS problems' 'needs Expat' -DCMAKE_DISABLE_FIND_PACKAGE_EXPAT=ON
  refused 'COMPONENTS typo' "no component 'typo'"
  sed -i 's/VERSION_EQUAL "[0-9.]*"/VERSION_EQUAL "1.1.0"/' "$work"/prefix/lib*/cmake/backtrack/backtrack-config.cmake
  refused 'COMPONENTS cli' 'needs Boost'
  exit
fi

# Each block of C++ in the README becomes a program. One without `main` is its body.
mkdir -p "$work/out/readme"
awk -v folder="$work/out/readme" '/^```/ { file = $0 == "```cpp" ? folder "/readme" ++blocks ".cpp" : ""; next }
  file { print >file }' "$here/../../README.md"
grep -L 'int main' "$work"/out/readme/*.cpp |
  xargs sed -i -e '1i #include <iostream>' -e '/^namespace csp/a int main() {' -e "\$a }"

prefix=$work/usr
case $way in
  installed)
    # It is unpacked somewhere else than it was made for, so this also tests that it can be moved.
    if command -v dpkg-shlibdeps >/dev/null; then
      cpack --config "$build/CPackConfig.cmake" -G DEB -B "$work/pack"
      dpkg-deb --extract "$work"/pack/*.deb "$work"
    else
      cmake --install "$build" --prefix "$prefix"
    fi
    source=-DCMAKE_PREFIX_PATH=$prefix
    ;;
  system) prefix=/usr source=-DCMAKE_PREFIX_PATH= ;;
  fetched) makeRepository && source=-DGIT_URL=file://$work/origin ;;
esac
cmake -G Ninja -S "$here/consumer" -B "$work/out" "$source"
cmake --build "$work/out"
[ "$way" != fetched ] || cmake --install "$work/out" --prefix "$prefix" >/dev/null

cd "$work"
[ "$("$prefix/bin/backtrack" queens 8 --count)" = 92 ]
[ "$(out/header_only)" = 92 ]
[ "$(out/solver --count)" = 12 ]
[ "$(out/readme1 | xargs)" = "11111 1112 1121 1346269" ]
[ "$(out/readme2)" = 92 ]
[ "$(out/readme3 --check)" = unique ]
if command -v minizinc >/dev/null; then
  [ "$way" = system ] || export MZN_SOLVER_PATH=$prefix/share/minizinc/solvers
  echo 'var 1..9: x; constraint x * x = 49; solve satisfy;' >root.mzn
  minizinc --solver backtrack root.mzn | grep 'x = 7;'
fi
