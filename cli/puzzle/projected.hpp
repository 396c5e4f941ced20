#pragma once

#include <backtrack/csp.hpp>
#include <set>

namespace backtrack::cli::detail {

/// The plain search over some cells alone. Once those are fixed, the other variables only have to
/// have some values.
class Projected : public Adaptor<csp::Problem> {
 public:
  Projected(const csp::Model& model, const std::vector<csp::Var>& cells)
      : Adaptor(model.problem({.phases = {{cells}}})) {
    for (const csp::Var& cell : cells) keys_.insert(cell.key());
  }

  csp::Problem::Branches choices() const {
    return isAtACell() ? adapted().choices() : csp::Problem::Branches{};
  }

  bool isSolution() const { return !isAtACell() && first(adapted()).has_value(); }

 private:
  bool isAtACell() const {
    const csp::Problem::Branches branches = adapted().choices();
    return branches.count > 0 && keys_.contains(branches.facts[0].key());
  }

  std::set<std::uint64_t> keys_;
};

}  // namespace backtrack::cli::detail
