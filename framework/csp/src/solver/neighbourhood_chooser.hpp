#pragma once

#include <backtrack/random.hpp>

#include "counting/factor.hpp"
#include "solver/policy.hpp"

namespace backtrack::csp::detail {

/// Chooses the parts of a solution that a neighbourhood frees, and the facts that keep the rest.
class NeighbourhoodChooser {
 public:
  enum class Choice {
    scattered,
    consecutive,  ///< In the order of their making, as the cells of a row are.
    connected,    ///< By the constraints.
    byValue,      ///< Such as the activities of one stretch of time.
  };

  /// It chooses among the `variables`. The propagation is at the root's fixpoint.
  NeighbourhoodChooser(Propagation& propagation, std::span<const VarId> variables);

  /// Whether some variables have many values, and there are conditions that relate them.
  bool hasOrders() const { return !orders_.empty(); }

  /// Marks that share of the variables, by the store's numbers.
  std::vector<bool> choose(Choice choice, double share, const Incumbent& best,
                           Random& random) const;

  /// The values of the variables that are not free.
  Facts valuesKept(const std::vector<bool>& isFree, const Incumbent& best) const;

  /// Only the conditions among them, such as which of two activities is first. The variables can
  /// then shift to take up the room that a better solution makes.
  Facts ordersKept(const std::vector<bool>& isFree, const Incumbent& best) const;

 private:
  /// A Boolean that is tied to two variables of many values.
  struct Order {
    VarId condition;
    VarId one;
    VarId other;
  };

  void spread(std::size_t count, std::vector<bool>& isFree, Random& random) const;

  std::vector<VarId> variables_;
  std::vector<bool> isChoosable_;
  Groups<Index> groupsOf_;
  Groups<VarId> members_;
  Index groups_ = 0;
  std::vector<Order> orders_;
};

}  // namespace backtrack::csp::detail
