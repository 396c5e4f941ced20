#!/usr/bin/env bash
# scripts/layers passes the repository, and fails each way of reaching into another layer.
set -euo pipefail
layers=$(dirname "$0")/../scripts/layers
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$layers"

while read -r file code; do
  rm -rf "${work:?}"/*
  mkdir -p "$work/$(dirname "$file")"
  echo "$code" >"$work/$file"
  if "$layers" "$work" >/dev/null; then
    echo "not caught in $file: $code"
    exit 1
  fi
done <<'CASES'
problems/a.hpp #include <backtrack/detail/search.hpp>
problems/a.hpp using backtrack::detail::Clock;
problems/a.hpp namespace backtrack { int sum = detail::exactSum(1, 2); }
cli/run/a.cpp using namespace backtrack::detail;
cli/run/a.cpp auto size = queens::detail::validSize(8);
cli/commands/a.cpp cli::detail::Job job;
cli/commands/a.cpp #include "../run/session.hpp"
examples/a.cpp #include <backtrack/cli/detail/job.hpp>
framework/a.hpp #include <backtrack/problems/queens.hpp>
framework/include/a.hpp #include <backtrack/csp.hpp>
framework/csp/a.hpp #include <backtrack/detail/search.hpp>
framework/csp/src/constraints/a.cpp #include "core/network.hpp"
problems/a.hpp csp::detail::Statement statement;
CASES
