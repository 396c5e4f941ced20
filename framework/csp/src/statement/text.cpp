// Variables and constraints in words, for traces and the page.

#include <backtrack/printing.hpp>
#include <cctype>
#include <string_view>

#include "statement/statement.hpp"

namespace backtrack::csp::detail {
namespace {

struct Notation {
  std::string_view symbol;
  int precedence;  // 0 for a function
};

Notation notationOf(const Node& node) {
  switch (node.operation) {
    case Operation::constant: return {"", 0};
    case Operation::variable: return {"x", 0};
    case Operation::sum: return {"+", 4};
    case Operation::choice: return {"ifThenElse", 0};
    case Operation::equal: return {"==", 3};
    case Operation::notEqual: return {"!=", 3};
    case Operation::less: return {"<", 3};
    case Operation::atMost: return {"<=", 3};
    case Operation::negation: return {"!", 0};
    case Operation::conjunction: return {"&&", 2};
    case Operation::disjunction: return {"||", 1};
    case Operation::function:
    case Operation::constraint: break;
  }
  const std::string_view name = node.definition().name();
  return {name, !name.empty() && std::ispunct(static_cast<unsigned char>(name[0])) != 0 ? 5 : 0};
}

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
    const auto [symbol, precedence] = notationOf(node);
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

std::string_view symbolOf(const Node& node) { return notationOf(node).symbol; }

std::string Statement::formulaOf(const Node& node) const {
  return FormulaWriter(*this).write(node);
}

std::string Statement::textOf(Index constraint) const {
  const auto name = constraintNames.find(constraint);
  return name != constraintNames.end() ? name->second : formulaOf(*constraints[constraint]);
}

}  // namespace backtrack::csp::detail
