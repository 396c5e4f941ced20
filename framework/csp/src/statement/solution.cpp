#include <backtrack/csp/solution.hpp>
#include <backtrack/printing.hpp>
#include <stdexcept>

#include "statement/statement.hpp"

namespace backtrack::csp {
namespace {

std::overflow_error tooLargeForAnInt(std::int64_t value) {
  return std::overflow_error(printing::concat(
      "the value ", value, " does not fit in an int; read it as solution[csp::Expr(x)]"));
}

}  // namespace

std::int64_t Solution::valueAt(std::size_t place) const {
  const auto large =
      std::ranges::lower_bound(large_, place, {}, &decltype(large_)::value_type::first);
  return large != large_.end() && large->first == place ? large->second : values_[place];
}

const std::vector<int>& Solution::narrow() const {
  if (!large_.empty()) throw tooLargeForAnInt(large_.front().second);
  return values_;
}

int Solution::operator[](const Var& variable) const {
  detail::check(*nodeOf(variable), family_.get(), size());
  const std::int64_t value = valueAt(nodeOf(variable)->value);
  if (!std::in_range<int>(value)) throw tooLargeForAnInt(value);
  return static_cast<int>(value);
}

std::vector<int> Solution::operator[](const List<Var>& variables) const {
  std::vector<int> values;
  values.reserve(variables.items().size());
  for (const Var& variable : variables.items()) values.push_back((*this)[variable]);
  return values;
}

bool Solution::operator[](const Condition& condition) const {
  return (*this)[Expr(condition)] != 0;
}

std::int64_t Solution::operator[](const Expr& expression) const {
  const detail::Node& node = *nodeOf(expression);
  detail::check(node, family_.get(), size());
  if (node.operation == detail::Operation::variable) return valueAt(node.value);
  const auto value = detail::evaluate(node, [&](core::Index place) { return valueAt(place); });
  if (value) return *value;
  throw std::domain_error(
      "the expression is undefined in this solution: a divisor is 0, or an index is out of range");
}

std::strong_ordering Solution::operator<=>(const Solution& other) const {
  for (std::size_t place = 0; place < std::min(size(), other.size()); ++place) {
    if (valueAt(place) != other.valueAt(place)) return valueAt(place) <=> other.valueAt(place);
  }
  return size() <=> other.size();
}

}  // namespace backtrack::csp
