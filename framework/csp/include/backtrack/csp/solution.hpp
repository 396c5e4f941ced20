#pragma once

#include <backtrack/csp/fact.hpp>
#include <compare>
#include <memory>
#include <vector>

namespace backtrack::csp {
namespace detail {
class Family;
class SolutionWriter;
}  // namespace detail

/// A value for each variable. As a range it gives them in the order in which they were made.
class Solution {
 public:
  using value_type = int;

  /// These throw std::invalid_argument for a variable of another model.
  int operator[](const Var& variable) const;
  std::vector<int> operator[](const List<Var>& variables) const;
  bool operator[](const Condition& condition) const;
  bool operator[](const Fact& fact) const { return (*this)[fact.operator Condition()]; }
  /// Throws std::domain_error where it is undefined.
  std::int64_t operator[](const Expr& expression) const;

  /// The values of a range of expressions or conditions.
  template <std::ranges::input_range Range, class Item = std::ranges::range_value_t<Range>>
    requires(std::convertible_to<Item, Expr> && !std::convertible_to<Item, Var>)
  auto operator[](Range&& items) const {
    std::vector<decltype((*this)[std::declval<const Item&>()])> values;
    for (const Item& item : items) values.push_back((*this)[item]);
    return values;
  }

  /// Like all that gives an `int`, it throws std::overflow_error for a value that does not fit.
  auto begin() const { return narrow().begin(); }
  auto end() const { return values_.end(); }
  std::size_t size() const { return values_.size(); }

  bool operator==(const Solution& other) const { return std::is_eq(*this <=> other); }
  std::strong_ordering operator<=>(const Solution& other) const;

 private:
  friend detail::SolutionWriter;

  std::int64_t valueAt(std::size_t place) const;
  const std::vector<int>& narrow() const;

  std::shared_ptr<const detail::Family> family_;
  std::vector<int> values_;
  std::vector<std::pair<std::size_t, std::int64_t>> large_;  // those that do not fit, by place
};

}  // namespace backtrack::csp
