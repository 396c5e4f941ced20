#pragma once

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// A propagator or a clause, as counting sees it.
struct Factor {
  std::vector<VarId> scope;  // the variables that are open at the root, each once
  HasResidue hasResidue;
  const Propagator* propagator = nullptr;
  std::vector<Literal> clause{};  // of more than two literals
  std::vector<std::vector<VarId>> neighbourhoods{};
};

/// The propagation is at the root's fixpoint.
std::vector<Factor> factorsOf(Propagation& propagation);

/// The open variables, in an order in which few factors span any one place. The first `declared`
/// are the user's.
std::vector<VarId> sweepOrder(const TrailedStore& store, const std::vector<Factor>& factors,
                              std::size_t declared, LimitChecker& checker);

}  // namespace backtrack::csp::detail
