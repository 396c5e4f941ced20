#include "counting/factor.hpp"

namespace backtrack::csp::detail {

std::vector<Factor> factorsOf(Propagation& propagation) {
  TrailedStore& store = propagation.store();
  const Network& network = propagation.network();
  const auto keepOpen = [&](std::vector<VarId>& variables) {
    std::erase_if(variables, [&](VarId x) { return store.isFixed({x}); });
    std::ranges::sort(variables);
    variables.erase(std::ranges::unique(variables).begin(), variables.end());
  };
  std::vector<Factor> factors;
  const auto add = [&](Factor factor) {
    keepOpen(factor.scope);
    for (std::vector<VarId>& group : factor.neighbourhoods) keepOpen(group);
    if (factor.scope.size() > 1) factors.push_back(std::move(factor));
  };

  for (Index index = 0; index < network.entries.size(); ++index) {
    const Propagator& propagator = *network.entries[index].propagator;
    std::string unused;
    Residue residue(unused);
    add({.scope = {network.scopes[index].begin(), network.scopes[index].end()},
         .hasResidue = propagator.addResidue(store, residue),
         .propagator = &propagator,
         .neighbourhoods = propagator.neighbourhoods(store)});
  }
  propagation.clauses().forEachOfModel([&](Clauses::Ref clause) {
    Factor factor{{}, HasResidue::yes};
    for (const Literal literal : propagation.clauses().literals(clause)) {
      if (store.isTrue(literal)) return;
      factor.clause.push_back(literal);
      factor.scope.push_back(store.atomOf(literal).var);
    }
    add(std::move(factor));
  });
  for (Literal premise; premise.code < 2 * network.literals; ++premise.code) {
    for (const Implication& implication : network.implications[premise.code]) {
      if (premise.id() > implication.implied.id() || !store.isOpen(premise)) continue;
      add({{store.atomOf(premise).var, store.atomOf(implication.implied).var},
           HasResidue::alwaysEmpty});
    }
  }
  for (Index group = 0; group < network.atMostOneCount; ++group) {
    Factor factor{{}, HasResidue::alwaysEmpty};
    for (const Literal one : network.atMostOnes[group])
      factor.scope.push_back(store.atomOf(one).var);
    add(std::move(factor));
  }
  return factors;
}

}  // namespace backtrack::csp::detail
