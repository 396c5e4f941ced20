#pragma once

#include <backtrack/csp/expression.hpp>
#include <compare>
#include <memory>
#include <vector>

namespace backtrack::csp {
namespace detail {
struct Family;
class SolutionWriter;
}  // namespace detail

/// A value for each variable. As a range it gives them in the order in which they were made.
class Solution {
 public:
  using value_type = int;

  /// These throw std::invalid_argument for a variable of another model.
  int operator[](const Var& variable) const;
  std::vector<int> operator[](const List<Var>& variables) const;

  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  std::size_t size() const { return values_.size(); }

  bool operator==(const Solution& other) const { return values_ == other.values_; }
  auto operator<=>(const Solution& other) const { return values_ <=> other.values_; }

 private:
  friend detail::SolutionWriter;

  std::shared_ptr<const detail::Family> family_;
  std::vector<int> values_;
};

}  // namespace backtrack::csp
