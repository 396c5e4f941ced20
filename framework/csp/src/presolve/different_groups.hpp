#pragma once

#include <backtrack/csp/core/groups.hpp>

#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

/// The groups of variables that take different values.
class DifferentGroups {
 public:
  DifferentGroups(const std::vector<std::vector<VarId>>& groups, std::size_t variables)
      : groups_(groups) {
    for (Index group = 0; group < groups.size(); ++group) {
      for (const VarId x : groups[group]) groupsOf_.add(x, group);
    }
    groupsOf_.seal(variables);
  }

  const std::vector<std::vector<VarId>>& all() const { return groups_; }
  std::span<const Index> of(VarId x) const { return groupsOf_[x]; }
  bool has(Index group, VarId x) const { return std::ranges::binary_search(groupsOf_[x], group); }

  bool differ(VarId x, VarId y) const {
    return x != y && std::ranges::any_of(of(x), [&](Index group) { return has(group, y); });
  }

  bool differsFromAll(VarId x, std::span<const VarId> others) const {
    return std::ranges::all_of(others, [&](VarId y) { return differ(x, y); });
  }

 private:
  const std::vector<std::vector<VarId>>& groups_;
  Groups<Index> groupsOf_;
};

/// A *house* has as many values as variables, as a row of a Sudoku has, so its sum is known. Less
/// the sums that lie mostly within some houses, that leaves a short sum of the cells that stick
/// out.
std::vector<Linear> sumsLeftByHouses(const FlatModel& model, const std::deque<Row>& rows,
                                     const DifferentGroups& groups);

/// Three different digits that add up to 7 are 1, 2 and 4, which the sum alone does not show.
void pruneSumOfDifferentValues(FlatModel& model, const Row& row, const DifferentGroups& groups);

}  // namespace backtrack::csp::detail
