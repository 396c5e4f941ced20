#pragma once

#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// The statement's domains, with the bounds that propagation finds for its wide variables. Sums of
/// those then need no 128 bits, and a narrow one gets a set of bits. Empty if none is wide.
inline std::vector<ValueSet> boundedDomains(const Statement& statement, LimitChecker& checker) {
  const auto isWide = [](const ValueSet& values) {
    return !std::in_range<int>(values.min()) || !std::in_range<int>(values.max());
  };
  if (std::ranges::none_of(statement.domains, isWide)) return {};
  Translator translator(statement, {.forLearning = true}, &checker);
  Propagation root;
  root.store().watchLimits(&checker);
  if (translator.builder().moveInto(root) != Propagation::Result::fixpoint) return {};

  std::vector<ValueSet> domains = statement.domains;
  for (Index place = 0; place < domains.size(); ++place) {
    const auto [view, atom] = translator.images()[place];
    if (!isWide(domains[place])) continue;
    domains[place] = domains[place].intersection(
        {root.store().min(view), root.store().max(view) + (atom == never ? 0 : 1)});
  }
  return domains;
}

}  // namespace backtrack::csp::detail
