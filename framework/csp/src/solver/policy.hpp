#pragma once

#include "search/search.hpp"

namespace backtrack::csp::detail {

/// The best solution so far, in the store's terms. The least cost is the best.
struct Incumbent {
  Incumbent(const TrailedStore& store, Index variables, View objective)
      : values(variables), cost(store.min(objective)) {
    for (VarId x = 0; x < variables; ++x) values[x] = store.isFixed({x}) ? store.minOf(x) : noValue;
  }

  std::vector<Value> values;
  Value cost;
};

/// A way to get one solution after another from a Search.
class Policy {
 public:
  static constexpr Value noBound = -valueLimit - offsetLimit;

  virtual ~Policy() = default;

  /// At `solution` the search's store holds it. After a pause of the budget it is `unknown`, and
  /// the next call goes on.
  virtual Search::Verdict next(Search& search, Budget& budget) = 0;

  /// All that it gives from now on must be better than this, whoever has found it.
  virtual void setIncumbent(Search& /*search*/, const Incumbent& /*best*/) {}

  /// No solution has an objective below this, unless it has been found already.
  virtual Value bound(const Search& /*search*/) const { return noBound; }
};

/// The least value of a view at the root.
inline Value rootMin(const Search& search, View x) {
  const TrailedStore& store = search.store();
  const Index rootEnd = store.level() > 0 ? store.firstEventOf(1) : store.events().size();
  return Past(store, static_cast<Time>(rootEnd)).min(x);
}

inline bool isStopped(const Search& search, const Budget& budget) {
  return budget.status != Status::unfinished || search.store().work() >= budget.pauseAt;
}

}  // namespace backtrack::csp::detail
