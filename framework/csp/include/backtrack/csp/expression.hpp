#pragma once

// Variables, and the expressions and conditions made of them. Each is a small handle that owns
// its operands. Making one never throws: Model::require reports what is wrong with it.

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

namespace backtrack::csp {
namespace detail {

struct Node;
using NodePtr = std::shared_ptr<const Node>;

NodePtr constantNode(std::int64_t value);

/// What the three handles share.
class Handle {
 public:
  explicit Handle(NodePtr node) : node_(std::move(node)) {}
  friend const NodePtr& nodeOf(const Handle& handle) { return handle.node_; }

 private:
  NodePtr node_;
};

}  // namespace detail

/// An unknown integer, from Model::var.
class Var : public detail::Handle {
 public:
  /// A placeholder that belongs to no model.
  Var();
  explicit Var(detail::NodePtr node);

  /// It differs from that of every other variable, of any model.
  std::uint64_t key() const { return key_; }

 private:
  std::uint64_t key_ = 0;
};

/// Something that a solution makes true or false. In arithmetic it is 1 or 0.
class Condition : public detail::Handle {
 public:
  template <std::same_as<bool> Truth>
  Condition(Truth truth) : Handle(detail::constantNode(truth ? 1 : 0)) {}
  explicit Condition(detail::NodePtr node) : Handle(std::move(node)) {}
};

/// An unknown truth value, from Model::boolean. It is a Var of 0 or 1, and a Condition.
class Bool : public Var {
 public:
  using Var::Var;
  operator Condition() const { return Condition(nodeOf(*this)); }
};

class Fact;

/// An integer that depends on variables.
class Expr : public detail::Handle {
 public:
  Expr() : Expr(0) {}
  Expr(const Var& variable) : Handle(variable) {}
  Expr(const Condition& condition) : Handle(condition) {}
  Expr(const Fact& fact);
  template <std::integral Integer>
  Expr(Integer value) : Handle(detail::constantNode(saturated(+value))) {}
  explicit Expr(detail::NodePtr node) : Handle(std::move(node)) {}

  Expr& operator+=(const Expr& other);
  Expr& operator-=(const Expr& other);
  Expr& operator*=(const Expr& other);

 private:
  // An unsigned number that does not fit must be refused as an overflow, and not wrap.
  template <std::integral Integer>
  static std::int64_t saturated(Integer value) {
    return std::in_range<std::int64_t>(value) ? static_cast<std::int64_t>(value)
                                              : std::numeric_limits<std::int64_t>::max();
  }
};

/// An argument that takes any range of what converts to T, or a list in braces.
template <class T>
class List {
 public:
  List() = default;
  List(std::initializer_list<T> items) : items_(items) {}
  List(std::vector<T>&& items) : items_(std::move(items)) {}

  template <std::ranges::input_range Range>
    requires std::convertible_to<std::ranges::range_reference_t<Range>, T>
  List(Range&& range) {  // NOLINT(bugprone-forwarding-reference-overload): a List is no range
    for (auto&& item : range) items_.emplace_back(item);
  }

  const std::vector<T>& items() const { return items_; }

 private:
  std::vector<T> items_;
};

Expr operator-(const Expr& operand);
Expr operator+(const Expr& left, const Expr& right);
Expr operator-(const Expr& left, const Expr& right);
Expr operator*(const Expr& left, const Expr& right);
/// These two truncate, as in C++. A zero divisor makes the nearest condition false.
Expr operator/(const Expr& left, const Expr& right);
Expr operator%(const Expr& left, const Expr& right);

Condition operator==(const Expr& left, const Expr& right);
Condition operator!=(const Expr& left, const Expr& right);
Condition operator<(const Expr& left, const Expr& right);
Condition operator<=(const Expr& left, const Expr& right);
Condition operator>(const Expr& left, const Expr& right);
Condition operator>=(const Expr& left, const Expr& right);

namespace detail {
template <class Left, class Right>
concept ChainedComparison = std::same_as<Left, Condition> && !std::same_as<Right, Condition> &&
                            std::convertible_to<Right, Expr>;
}

// `1 <= x <= 5` would compare a truth value with 5. Write `1 <= x && x <= 5`.
template <class Left, class Right>
  requires detail::ChainedComparison<Left, Right>
void operator<(const Left&, const Right&) = delete;
template <class Left, class Right>
  requires detail::ChainedComparison<Left, Right>
void operator<=(const Left&, const Right&) = delete;
template <class Left, class Right>
  requires detail::ChainedComparison<Left, Right>
void operator>(const Left&, const Right&) = delete;
template <class Left, class Right>
  requires detail::ChainedComparison<Left, Right>
void operator>=(const Left&, const Right&) = delete;

Condition operator!(const Condition& operand);
Condition operator&&(const Condition& left, const Condition& right);
Condition operator||(const Condition& left, const Condition& right);

Condition implies(const Condition& premise, const Condition& conclusion);
Condition allOf(const List<Condition>& conditions);
Condition anyOf(const List<Condition>& conditions);

Expr abs(const Expr& operand);
Expr sum(const List<Expr>& terms);
/// `weights[0] * terms[0] + weights[1] * terms[1] + ...`
Expr sum(const List<std::int64_t>& weights, const List<Expr>& terms);
Expr min(const List<Expr>& operands);
Expr max(const List<Expr>& operands);
inline Expr min(const Expr& left, const Expr& right) { return min({left, right}); }
inline Expr max(const Expr& left, const Expr& right) { return max({left, right}); }

/// The branch that is not taken may be undefined, as in `ifThenElse(y != 0, x / y, 0)`.
Expr ifThenElse(const Condition& condition, const Expr& ifTrue, const Expr& ifFalse);

template <std::convertible_to<Condition> IfTrue, std::convertible_to<Condition> IfFalse>
Condition ifThenElse(const Condition& condition, const IfTrue& ifTrue, const IfFalse& ifFalse) {
  return implies(condition, ifTrue) && (condition || ifFalse);
}

/// `left` does not come after `right` in a dictionary, where a word comes before its extensions.
Condition lexLessEq(const List<Expr>& left, const List<Expr>& right);

/// How many of the operands equal `value`.
Expr count(const List<Expr>& operands, const Expr& value);

/// `entries[index]`, from 0. An index out of range makes the nearest condition false.
Expr element(const List<Expr>& entries, const Expr& index);

}  // namespace backtrack::csp
