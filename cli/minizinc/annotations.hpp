#pragma once

#include <backtrack/csp/options.hpp>

#include "variables.hpp"

namespace backtrack::flatzinc {

/// What the annotations of the solve item ask for.
struct SearchPlan {
  /// Nothing, if none says in which order to search.
  std::optional<csp::Strategy> strategy{};
  csp::WarmStart warmStart{};
  csp::Restarts restarts{};
  /// The variables of `relax_and_reconstruct`, or else those that the strategy names.
  csp::Neighbourhood neighbourhood{};
  bool asksForNeighbourhoods = false;
};

/// The strategy's variables join the projection. An annotation that is ignored adds a warning.
SearchPlan planOf(const SolveItem& item, Variables& variables, std::vector<std::string>& warnings);

}  // namespace backtrack::flatzinc
