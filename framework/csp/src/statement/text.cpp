// Variables and constraints in words, for traces and the page.

#include <array>
#include <backtrack/printing.hpp>
#include <string_view>

#include "statement/statement.hpp"

namespace backtrack::csp::detail {
namespace {

struct Notation {
  std::string_view symbol;
  int precedence;  // 0 for a function
};

/// In the order of Operation.
constexpr std::array<Notation, 23> notations{{
    {"", 0},        {"x", 0},         {"+", 4},
    {"*", 5},       {"/", 5},         {"%", 5},
    {"abs", 0},     {"min", 0},       {"max", 0},
    {"element", 0}, {"==", 3},        {"!=", 3},
    {"<", 3},       {"<=", 3},        {"!", 0},
    {"&&", 2},      {"||", 1},        {"allDifferent", 0},
    {"table", 0},   {"satisfies", 0}, {"regular", 0},
    {"inverse", 0}, {"circuit", 0},
}};

class FormulaWriter {
 public:
  explicit FormulaWriter(const Statement& statement) : statement_(statement) {}

  std::string write(const Node& node) && {
    append(node, 0, 0);
    return std::move(text_);
  }

 private:
  static constexpr std::size_t longest = 60;
  static constexpr int deepest = 12;

  void append(const Node& node, int around, int depth) {
    if (node.operation == Operation::constant) return printing::appendText(text_, node.value);
    if (node.operation == Operation::variable) {
      text_ += statement_.nameOf(node.id());
      return;
    }
    const auto [symbol, precedence] = notations[static_cast<std::size_t>(node.operation)];
    const bool isFunction = precedence == 0;
    const bool bracketed = precedence <= around;
    if (isFunction) text_ += symbol;
    if (bracketed) text_ += '(';
    for (const auto& operand : node.operands) {
      const bool first = &operand == node.operands.data();
      const bool subtracts = operand.weight < 0;
      if (subtracts) text_ += first ? "-" : " - ";
      if (!first && !subtracts) text_ += isFunction ? ", " : printing::concat(" ", symbol, " ");
      if (text_.size() > longest || depth > deepest) {
        text_ += "…";
        break;
      }
      const bool scaled = magnitude(operand.weight) != 1;
      if (scaled) text_ += printing::concat(clamped(magnitude(operand.weight)), " * ");
      const bool continues = node.operation == Operation::sum && operand.weight == 1;
      append(*operand.node, continues ? precedence - 1 : precedence, depth + 1);
    }
    if (node.operation == Operation::sum && (node.value != 0 || node.operands.empty())) {
      text_ += printing::concat(node.value < 0 ? " - " : " + ", std::abs(node.value));
    }
    if (bracketed) text_ += ')';
  }

  const Statement& statement_;
  std::string text_;
};

}  // namespace

std::string_view symbolOf(const Node& node) {
  return notations[static_cast<std::size_t>(node.operation)].symbol;
}

std::string Statement::nameOf(VarId x) const {
  const std::size_t place = x - 1;
  if (auto label = labels.upper_bound(place); label != labels.begin()) {
    const auto& [name, count, indexed] = (--label)->second;
    const std::size_t index = place - label->first;
    if (index < count) return indexed ? printing::concat(name, "[", index, "]") : name;
  }
  return printing::concat("x", place);
}

std::string Statement::textOf(Index constraint) const {
  const auto name = constraintNames.find(constraint);
  return name != constraintNames.end() ? name->second
                                       : FormulaWriter(*this).write(*constraints[constraint]);
}

}  // namespace backtrack::csp::detail
