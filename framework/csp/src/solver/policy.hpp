#pragma once

#include "search/search.hpp"

namespace backtrack::csp::detail {

/// A way to get one solution after another from a Search.
class Policy {
 public:
  virtual ~Policy() = default;

  /// At `solution` the search's store holds it.
  virtual Search::Verdict next(Search& search, Budget& budget) = 0;

  /// No solution has an objective below this, unless it has been given already.
  virtual Value bound(const Search& /*search*/) const { return 0; }
};

}  // namespace backtrack::csp::detail
