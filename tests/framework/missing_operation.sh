#!/usr/bin/env bash
# A model that lacks an operation must get a short error that names it.
# Usage: missing_operation.sh COMPILER [FLAG...]
set -uo pipefail
example=$(dirname "$0")/../../examples/first_model.cpp

for operation in state choices isSafe apply undo isSolution; do
  # Without the static_assert, the error comes from the call of `solutions`.
  errors=$(sed "s/ $operation(/ misspelt(/; /static_assert/d" "$example" |
    "$@" -std=c++20 -fsyntax-only -x c++ - 2>&1)
  if ! grep -q "model\.$operation(" <<<"$errors" || [ "$(wc -l <<<"$errors")" -gt 40 ]; then
    echo "without $operation:"$'\n'"$errors"
    exit 1
  fi
done
