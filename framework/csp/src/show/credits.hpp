#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "show/words.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// Names the constraints behind a deduction. An expression that several constraints share is
/// translated once, for the first of them. What it then deduces may be due to any of them.
class Credits {
 public:
  explicit Credits(const Statement& statement) : statement_(statement) {
    std::unordered_map<const Node*, Index> firstUsers;
    for (Index constraint = 0; constraint < statement.constraints.size(); ++constraint) {
      groups_.push_back({constraint});
      groupOf_.push_back(constraint);
      walk(constraint, [&](const Node& node) {
        if (isTranslatedAtEachUse(node)) return false;
        const auto [user, isNew] = firstUsers.emplace(&node, constraint);
        unite(groupOf_[user->second], groupOf_[constraint]);
        return isNew;
      });
    }
  }

  /// “a”, or “a” and “b”: these constraints, and those that share expressions with them.
  std::string textOf(std::vector<Index> origins) const {
    constexpr std::size_t mostNamed = 3;
    std::set<Index> groups;
    std::size_t count = 0;
    for (const Index origin : origins) {
      if (groups.insert(groupOf_[origin]).second) count += groups_[groupOf_[origin]].size();
    }
    for (const Index group : groups) {
      std::ranges::copy(groups_[group] | std::views::take(mostNamed), std::back_inserter(origins));
    }
    std::set<Index> named;
    std::vector<std::string> parts;
    for (const Index origin : origins) {
      if (named.size() == (count > mostNamed ? mostNamed - 1 : count)) break;
      if (named.insert(origin).second) parts.push_back("“" + statement_.textOf(origin) + "”");
    }
    if (count > mostNamed) parts.push_back(printing::concat(count - named.size(), " more"));
    return joined(parts, " and ");
  }

  bool isShared(Index origin) const { return groups_[groupOf_[origin]].size() > 1; }

  void addVariablesOf(Index origin, std::set<VarId>& variables) const {
    std::unordered_set<const Node*> seen;
    for (const Index constraint : groups_[groupOf_[origin]]) {
      walk(constraint, [&](const Node& node) {
        if (node.operation == Operation::variable) variables.insert(node.id());
        return seen.insert(&node).second;
      });
    }
  }

 private:
  /// Such a node needs no variable of its own: x, x + y or x == 1, for example.
  static bool isTranslatedAtEachUse(const Node& node) {
    const auto count = [&](Operation operation) -> std::size_t {
      return std::ranges::count(node.operands, operation,
                                [](const Operand& operand) { return operand.node->operation; });
    };
    const std::size_t variables = count(Operation::variable);
    if (variables + count(Operation::constant) < node.operands.size()) return false;
    if (node.operation == Operation::sum) return variables <= Translator::longestCopiedSum;
    return variables <= (node.isComparison() ? 1U : 0U);
  }

  /// Goes below each node for which `enter` says so.
  template <std::predicate<const Node&> Enter>
  void walk(Index constraint, Enter enter) const {
    for (std::vector pending{statement_.constraints[constraint].get()}; !pending.empty();) {
      const Node& node = *pending.back();
      pending.pop_back();
      if (!enter(node)) continue;
      for (const Operand& operand : node.operands) pending.push_back(operand.node.get());
    }
  }

  void unite(Index kept, Index merged) {
    if (kept == merged) return;
    if (groups_[kept].size() < groups_[merged].size()) std::swap(kept, merged);
    for (const Index constraint : std::exchange(groups_[merged], {})) {
      groups_[kept].push_back(constraint);
      groupOf_[constraint] = kept;
    }
  }

  const Statement& statement_;
  std::vector<std::vector<Index>> groups_;
  std::vector<Index> groupOf_;
};

}  // namespace backtrack::csp::detail
