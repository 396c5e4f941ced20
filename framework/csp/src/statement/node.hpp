#pragma once

// Expressions as the user wrote them.

#include <backtrack/csp/core/constraint.hpp>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "statement/family.hpp"

namespace backtrack::csp::detail {

using namespace core;

enum class Operation : std::uint8_t {
  constant,
  variable,
  // Numbers.
  sum,
  function,
  choice,  // a condition, its number if true, and its number if false
  // Conditions.
  equal,
  notEqual,
  less,
  atMost,
  negation,
  conjunction,
  disjunction,
  constraint,
};

/// Why `require` must refuse an expression.
enum class Fault : std::uint8_t {
  none,
  noModel,
  twoModels,
  overflow,
  // These may pass 64 bits too, but are sound in one place.
  largeSum,       // in a comparison, which is made in 128 bits, if a variable is wide
  largeResult,    // of a function, in an equation with a variable or a constant
  largeEquation,  // such an equation, where it is required outright
  weights,
  stated,  // by its Definition
};

struct Operand {
  NodePtr node;
  Value weight = 1;  // in a sum
};

struct Node {
  Node() = default;
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  const Node& operand(std::size_t index) const { return *operands[index].node; }
  bool isCondition() const { return operation >= Operation::equal; }
  bool isComparison() const { return isCondition() && operation <= Operation::atMost; }
  std::uint64_t key() const { return family().keyOf(static_cast<Index>(value)); }
  /// The store's number for a variable.
  VarId id() const { return static_cast<VarId>(value + 1); }
  const Family& family() const { return *static_cast<const Family*>(payload.get()); }
  const Definition& definition() const { return *static_cast<const Definition*>(payload.get()); }
  const Function& function() const { return static_cast<const Function&>(definition()); }
  const Constraint& constraint() const { return static_cast<const Constraint&>(definition()); }

  Operation operation = Operation::constant;
  Fault fault = Fault::none;  // here or below
  bool partial = false;       // a number that may be undefined
  bool isWide = false;        // it has a variable that does not fit in an int
  Index depth = 0;
  Value value = 0;  // a constant, a sum's constant, or a variable's place
  Value min = 0;
  Value max = 0;
  /// How large the terms of a sum can be once its brackets are multiplied out.
  double reach = 1;
  const Node* newestVariable = nullptr;  // its family has all the others
  std::vector<Operand> operands;
  std::shared_ptr<const void> payload;  // a variable's Family, or a Definition
};

/// An operator or a function's name, as formulas show it. A variable's is "x".
std::string_view symbolOf(const Node& node);

/// Nothing, where it is undefined. `values` gives that of a variable by its place.
std::optional<Value> evaluate(const Node& root, const std::function<Value(Index)>& values);

NodePtr variableNode(std::shared_ptr<const Family> family, Value place, Value min, Value max);

/// Works out the new node's bounds and faults from its operands.
NodePtr makeNode(Operation operation, std::vector<Operand> operands, Value value = 0,
                 std::shared_ptr<const Definition> definition = {}, Fault fault = Fault::none);

template <std::derived_from<Handle> T>
std::vector<Operand> operandsOf(const List<T>& list) {
  std::vector<Operand> operands;
  operands.reserve(list.items().size());
  for (const T& item : list.items()) operands.push_back({nodeOf(item)});
  return operands;
}

}  // namespace backtrack::csp::detail
