#include "solver/neighbourhood_chooser.hpp"

namespace backtrack::csp::detail {

NeighbourhoodChooser::NeighbourhoodChooser(Propagation& propagation,
                                           std::span<const VarId> variables)
    : isChoosable_(propagation.store().variables()) {
  const TrailedStore& store = propagation.store();
  for (const VarId x : variables) {
    if (store.isFixed({x}) || isChoosable_[x]) continue;
    isChoosable_[x] = true;
    variables_.push_back(x);
  }
  const auto addGroup = [&](const std::vector<VarId>& group) {
    for (const VarId x : group) {
      groupsOf_.add(x, groups_);
      members_.add(groups_, x);
    }
    ++groups_;
    if (group.size() != 3) return;
    std::vector<VarId> three = group;
    std::ranges::stable_partition(three, [&](VarId x) { return store.isBoolean(x); });
    if (store.isBoolean(three[0]) && !store.isBoolean(three[1]) && isChoosable_[three[1]] &&
        isChoosable_[three[2]])
      orders_.push_back({three[0], three[1], three[2]});
  };
  for (const Factor& factor : factorsOf(propagation)) {
    if (factor.neighbourhoods.empty()) addGroup(factor.scope);
    for (const std::vector<VarId>& group : factor.neighbourhoods) addGroup(group);
  }
  groupsOf_.seal(store.variables());
  members_.seal(groups_);
}

std::vector<bool> NeighbourhoodChooser::choose(Choice choice, double share, const Incumbent& best,
                                               Random& random) const {
  std::vector<bool> isFree(isChoosable_.size());
  const std::size_t all = variables_.size();
  const std::size_t count =
      std::min(static_cast<std::size_t>(share * static_cast<double>(all)) + 1, all);
  if (choice == Choice::connected) {
    spread(count, isFree, random);
    return isFree;
  }
  std::vector<VarId> order = variables_;
  if (choice != Choice::consecutive) random.shuffle(order);
  if (choice == Choice::byValue)
    std::ranges::stable_sort(order, {}, [&](VarId x) { return best.values[x]; });
  // Two stretches can trade with each other, where one alone may have no room.
  for (std::size_t left = count; left > 0;) {
    const std::size_t length = left == count && random.below(2) == 0 ? (left + 1) / 2 : left;
    const std::size_t first = random.below(all);
    for (std::size_t step = 0; step < length; ++step) isFree[order[(first + step) % all]] = true;
    left -= length;
  }
  return isFree;
}

/// Goes out from one variable, a random group at a time. A large group is seldom taken, since it
/// would bring in variables that have little to do with the rest.
void NeighbourhoodChooser::spread(std::size_t count, std::vector<bool>& isFree,
                                  Random& random) const {
  std::vector<bool> isMet(isFree.size());
  std::vector<bool> isOffered(groups_);
  std::vector<Index> offered;
  const auto meet = [&](VarId x) {
    if (isMet[x] || count == 0) return;
    isMet[x] = true;
    count -= isChoosable_[x] ? 1 : 0;
    isFree[x] = isChoosable_[x];
    for (const Index group : groupsOf_[x]) {
      if (!isOffered[group]) offered.push_back(group);
      isOffered[group] = true;
    }
  };
  while (count > 0) {
    if (offered.empty()) {
      meet(variables_[random.below(variables_.size())]);
      continue;
    }
    std::swap(offered[random.below(offered.size())], offered.back());
    std::vector<VarId> members(members_[offered.back()].begin(), members_[offered.back()].end());
    offered.pop_back();
    if (members.size() > count && members.size() > variables_.size() / 4) continue;
    random.shuffle(members);
    for (const VarId x : members) meet(x);
  }
}

Facts NeighbourhoodChooser::valuesKept(const std::vector<bool>& isFree,
                                       const Incumbent& best) const {
  Facts kept;
  for (const VarId x : variables_) {
    if (!isFree[x] && best.values[x] != noValue) kept.push_back(View{x}.equals(best.values[x]));
  }
  return kept;
}

Facts NeighbourhoodChooser::ordersKept(const std::vector<bool>& isFree,
                                       const Incumbent& best) const {
  Facts kept;
  for (const auto [condition, one, other] : orders_) {
    if (!isFree[one] && !isFree[other] && best.values[condition] != noValue)
      kept.push_back(View{condition}.equals(best.values[condition]));
  }
  return kept;
}

}  // namespace backtrack::csp::detail
