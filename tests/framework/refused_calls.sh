#!/usr/bin/env bash
# Each call in refused_calls.cpp must get an error that gives the reason in its comment.
# Usage: refused_calls.sh COMPILER [FLAG...]
set -uo pipefail
here=$(dirname "$0")
allErrors=-fmax-errors=0
if "$1" --version | grep -q clang; then allErrors=-ferror-limit=0; fi
# The compiler quotes the calls too, so their comments must not reach it.
errors=$(sed 's|;  *// .*|;|' "$here/refused_calls.cpp" |
  "$@" -std=c++20 -fsyntax-only -w "$allErrors" -I"$here" -x c++ - 2>&1)

status=0
while read -r calls reason; do
  if [ "$(grep -c "$reason" <<<"$errors")" -lt "$calls" ]; then
    echo "fewer than $calls calls are refused with: $reason"
    status=1
  fi
done < <(sed -n 's|.*;  *// ||p' "$here/refused_calls.cpp" | sort | uniq -c)
exit $status
