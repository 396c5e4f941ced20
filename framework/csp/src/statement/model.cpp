#include <backtrack/csp/model.hpp>
#include <backtrack/printing.hpp>
#include <stdexcept>

#include "statement/statement.hpp"

namespace backtrack::csp {
namespace detail {
namespace {

using printing::concat;

/// The node where a fault arose, which has none among its operands.
const Node& sourceOfFault(const Node& root) {
  const Node* node = &root;
  const auto faulty = [&](const Operand& operand) { return operand.node->fault == root.fault; };
  while (std::ranges::any_of(node->operands, faulty)) {
    node = std::ranges::find_if(node->operands, faulty)->node.get();
  }
  return *node;
}

std::string describeFault(const Node& node) {
  switch (node.fault) {
    case Fault::noModel: return "a variable was not made by any model";
    case Fault::twoModels: return "a variable belongs to another model";
    case Fault::overflow: return "an expression could overflow: it may pass 9.2e18 in size";
    case Fault::noOperands: return "min and max need at least one operand";
    case Fault::weights: return "a sum needs one weight for each term";
    case Fault::noPredicate: return "satisfies was given an empty function";
    case Fault::inverseLengths: return "the two lists of inverse differ in length";
    case Fault::twoTransitions:
      return "the automaton has two transitions from one state on one symbol";
    case Fault::noSuchState:
      return concat("the automaton names a state that is not among its ",
                    node.payloadAs<Automaton>().states, ", which count from 0");
    default: break;
  }
  const Rows& rows = node.payloadAs<Rows>();
  const auto row = std::ranges::find_if(
      rows, [&](const auto& values) { return values.size() != node.operands.size(); });
  return concat("row ", row - rows.begin(), " of a table has length ", row->size(),
                ", but there are ", node.operands.size(), " variables");
}

void check(const Node& node, const Family& family, Value variables) {
  if (node.fault == Fault::overflow) throw std::overflow_error(describeFault(node));
  if (node.fault != Fault::none) throw std::invalid_argument(describeFault(sourceOfFault(node)));
  if (node.newestVariable && !family.has(*node.newestVariable, variables)) {
    throw std::invalid_argument("a variable belongs to another model");
  }
}

ValueSet intervalOfInts(Value least, Value most) {
  if (least <= most && !(std::in_range<int>(least) && std::in_range<int>(most))) {
    throw std::invalid_argument(
        concat("the bounds ", least, " and ", most, " do not fit in an int"));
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
