#!/usr/bin/env bash
# Each of these calls must not compile, and the error must say why.
# Usage: refused_programs.sh COMPILER FLAGS...
set -u
cases=$(cat <<'CASES'
csp::solve(model, csp::Strategy{}, csp::Hint{})|but not both
csp::improving(model, csp::Seed{1}, csp::Seed{2})|an option is given twice
csp::enumerate(model, model.variables(), backtrack::Threads{2})|forEach
backtrack::count(model)|call count(model.problem())
backtrack::solutions(model, backtrack::Limits{})|call solutions(model.problem())
CASES
)
errors=$({
  echo '#include <backtrack/csp.hpp>'
  echo 'namespace csp = backtrack::csp;'
  echo 'void wrong(csp::Model& model) {'
  cut -d'|' -f1 <<<"$cases" | sed 's/$/;/'
  echo '}'
} | "$@" -std=c++20 -fsyntax-only -x c++ - 2>&1)

while IFS='|' read -r call message; do
  grep -q "error: .*$message" <<<"$errors" || { echo "$call does not say: $message" && exit 1; }
done <<<"$cases"
