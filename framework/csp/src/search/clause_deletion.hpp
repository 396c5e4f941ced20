#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Decides when to delete learnt clauses, and which. Those of low glue that are still in use stay,
/// unless they are true for good.
class ClauseDeletion {
 public:
  /// The most words of learnt clauses that a search holds: 64 MB, and about as much in watches.
  static constexpr std::size_t mostWords = 1U << 24;

  bool isDue(const Clauses& clauses, Index conflicts) const {
    return conflicts - lastTime_ >= interval_ || clauses.learntWords() > mostWords;
  }

  void reduce(Propagation& propagation, Index conflicts) {
    const Clauses& clauses = propagation.clauses();
    std::vector<Clauses::Ref> reasons;
    for (const Event& event : propagation.store().events()) {
      if (event.reason.source == Reason::clause) reasons.push_back(event.reason.tag);
    }
    std::ranges::sort(reasons);

    const bool crowded = clauses.learntWords() > mostWords / 2;
    const auto isUseful = [&](Clauses::Ref clause) {
      const Index glue = clauses.field(clause, Clauses::glue);
      const Index idle = conflicts - clauses.field(clause, Clauses::lastUsed);
      return glue <= 2 || (glue <= goodGlue && idle < 2 * interval_);
    };
    const Literals& literals = propagation.store().literals();
    const auto holdsAtTheRoot = [&](Literal one) {
      return literals.isTrue(one) && literals.stamp(one).level == 0;
    };
    std::vector<Clauses::Ref> settled;
    std::vector<Clauses::Ref> doomed;
    clauses.forEachLearnt([&](Clauses::Ref clause) {
      if (std::ranges::binary_search(reasons, clause)) return;
      if (std::ranges::any_of(clauses.literals(clause), holdsAtTheRoot))
        return settled.push_back(clause);
      if (crowded || !isUseful(clause)) doomed.push_back(clause);
    });
    const auto worstFirst = [&](Clauses::Ref clause) {
      const bool isRecent = conflicts - clauses.field(clause, Clauses::lastUsed) < interval_ / 2;
      return std::tuple(isRecent, ~clauses.field(clause, Clauses::glue),
                        ~clauses.field(clause, Clauses::size), clause);
    };
    std::ranges::sort(doomed, {}, worstFirst);
    doomed.resize(doomed.size() / 2);
    std::ranges::copy(settled, std::back_inserter(doomed));
    std::ranges::sort(doomed);
    propagation.clauses().erase(doomed, propagation.store());

    lastTime_ = conflicts;
    interval_ = std::max(shortestInterval, static_cast<Index>(growth * std::sqrt(conflicts)));
  }

 private:
  static constexpr Index goodGlue = 6;
  static constexpr Index shortestInterval = 1000;
  static constexpr double growth = 6;

  Index lastTime_ = 0;
  Index interval_ = shortestInterval;
};

}  // namespace backtrack::csp::detail
