# shellcheck shell=bash disable=SC2034
# What the scripts share. All chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The names are Debian's and Ubuntu's.
build_packages=(g++ cmake ninja-build libboost-dev libboost-program-options-dev librange-v3-dev
  libexpat1-dev libhwy-dev nlohmann-json3-dev)
test_packages=(git dpkg-dev file libgtest-dev libgmock-dev librapidcheck-dev)
clang_packages=(clang-16 libclang-rt-16-dev)
lint_packages=(clang-format-16 clang-tidy-16 shellcheck flake8 mypy jq libbenchmark-dev libgecode-dev libopenmpi-dev)

# With this in its environment, a compiler on Linux is up to 7% quicker.
huge_pages=GLIBC_TUNABLES=glibc.malloc.hugetlb=1

asRoot() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Installs those of the packages that are missing, or elsewhere names them.
need() {
  local package missing=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's versions of: $*" >&2
    return
  fi
  for package in "$@"; do
    dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}, as root" >&2
  {
    asRoot apt-get update -qq &&
      asRoot env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        "${missing[@]}"
  } </dev/null >&2 || {
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    return 2
  }
}

# Configures a preset, unless it is configured with these very settings already.
configure() {
  local preset=$1 stamp=$root/build/$1/settings
  shift
  [ "$(cat "$stamp" 2>/dev/null)" != "$preset $*" ] || return 0
  cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" </dev/null >&2
  echo "$preset $*" >"$stamp"
}

# Builds targets of a preset, and says nothing if they are up to date.
build() {
  local folder=$root/build/$1
  shift
  env "$huge_pages" cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
}
