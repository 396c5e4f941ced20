#include <backtrack/csp/model.hpp>
#include <backtrack/printing.hpp>
#include <stdexcept>

#include "statement/statement.hpp"

namespace backtrack::csp {
namespace detail {
namespace {

/// The words of the Definition in which a stated fault arose.
std::string statedFault(const Node& root) {
  const auto isFaulty = [](const Operand& operand) { return operand.node->fault == Fault::stated; };
  const Node* node = &root;
  while (std::ranges::any_of(node->operands, isFaulty)) {
    node = std::ranges::find_if(node->operands, isFaulty)->node.get();
  }
  return node->definition().fault(node->operands.size());
}

void check(const Node& node, const Family& family, Value variables) {
  const bool isForeign = node.newestVariable && !family.has(*node.newestVariable, variables);
  switch (node.fault == Fault::none && isForeign ? Fault::twoModels : node.fault) {
    case Fault::none: return;
    case Fault::noModel: throw std::invalid_argument("a variable was not made by any model");
    case Fault::twoModels: throw std::invalid_argument("a variable belongs to another model");
    case Fault::weights: throw std::invalid_argument("a sum needs one weight for each term");
    case Fault::stated: throw std::invalid_argument(statedFault(node));
    case Fault::overflow:
      throw std::overflow_error("an expression could overflow: it may pass 9.2e18 in size");
  }
}

ValueSet intervalOfInts(Value least, Value most) {
  if (least <= most && !(std::in_range<int>(least) && std::in_range<int>(most))) {
    throw std::invalid_argument(
        printing::concat("the bounds ", least, " and ", most, " do not fit in an int"));
  }
  return {least, most};
}

Var declare(Statement& statement, const ValueSet& values, Statement::Label label = {}) {
  if (!label.name.empty()) statement.labels[statement.domains.size()] = std::move(label);
  statement.domains.push_back(values);
  return Var(variableNode(statement.family, statement.size() - 1, values.empty() ? 0 : values.min(),
                          values.empty() ? 0 : values.max()));
}

}  // namespace

VarId Statement::idOf(const Var& variable) const {
  check(*nodeOf(variable), *family, size());
  return nodeOf(variable)->id();
}

}  // namespace detail

int Solution::operator[](const Var& variable) const {
  static const detail::Family none;
  detail::check(*nodeOf(variable), family_ ? *family_ : none, std::ssize(values_));
  return values_[nodeOf(variable)->value];
}

std::vector<int> Solution::operator[](const List<Var>& variables) const {
  std::vector<int> values;
  values.reserve(variables.items().size());
  for (const Var& variable : variables.items()) values.push_back((*this)[variable]);
  return values;
}

Model::Model() : statement_(std::make_unique<detail::Statement>()) {}
Model::Model(Model&& other) noexcept = default;
Model::~Model() = default;

Model::Model(const Model& other)
    : statement_(std::make_unique<detail::Statement>(*other.statement_)) {
  statement_->family = std::make_shared<const detail::Family>(
      detail::Family{statement_->family, statement_->size()});
}

Model& Model::operator=(Model other) noexcept {
  statement_.swap(other.statement_);
  return *this;
}

Var Model::var(std::int64_t least, std::int64_t most, std::string name) {
  return detail::declare(*statement_, detail::intervalOfInts(least, most), {std::move(name)});
}

Var Model::var(std::vector<int> values, std::string name) {
  return detail::declare(*statement_,
                         detail::ValueSet(std::vector<detail::Value>(values.begin(), values.end())),
                         {std::move(name)});
}

std::vector<Var> Model::vars(std::int64_t count, std::int64_t least, std::int64_t most,
                             const std::string& name) {
  constexpr std::int64_t mostVariables = 100'000'000;
  if (count < 0 || count > mostVariables) {
    throw std::invalid_argument(
        printing::concat("cannot make ", count, " variables: the limit is 0 to ", mostVariables));
  }
  const detail::ValueSet values = detail::intervalOfInts(least, most);
  std::vector<Var> made;
  made.reserve(count);
  for (std::int64_t index = 0; index < count; ++index) {
    made.push_back(detail::declare(
        *statement_, values, {index == 0 ? name : "", static_cast<std::size_t>(count), true}));
  }
  return made;
}

void Model::require(const Condition& condition, std::string name) {
  detail::check(*nodeOf(condition), *statement_->family, statement_->size());
  if (!name.empty()) statement_->constraintNames[statement_->constraints.size()] = std::move(name);
  statement_->constraints.push_back(nodeOf(condition));
}

void Model::minimize(const Expr& objective) {
  detail::check(*nodeOf(objective), *statement_->family, statement_->size());
  statement_->objective = nodeOf(objective);
  statement_->maximizes = false;
}

void Model::maximize(const Expr& objective) {
  minimize(objective);
  statement_->maximizes = true;
}

Problem Model::problem(const Strategy& strategy) const { return {*statement_, strategy}; }

}  // namespace backtrack::csp
