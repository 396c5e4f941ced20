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
  std::vector<Bounds> operands;
  for (const Operand& operand : node->operands)
    operands.push_back({operand.node->min, operand.node->max});
  return node->definition().fault(operands);
}

std::overflow_error overflow() {
  return std::overflow_error("an expression could overflow: it may pass 9.2e18 in size");
}

ValueSet intervalOfInts(Value least, Value most) {
  if (least <= most && !(std::in_range<int>(least) && std::in_range<int>(most))) {
    throw std::invalid_argument(printing::concat("the bounds ", least, " and ", most,
                                                 " do not fit in an int; use wideVar"));
  }
  return {least, most};
}

template <std::derived_from<Var> Made>
std::vector<Made> declare(Statement& statement, Value count, const ValueSet& values,
                          std::string name, bool isList) {
  constexpr Value mostVariables = 100'000'000;
  if (count < 0 || count > mostVariables) {
    throw std::invalid_argument(
        printing::concat("cannot make ", count, " variables: the limit is 0 to ", mostVariables));
  }
  const Value least = values.empty() ? 0 : values.min();
  const Value most = values.empty() ? 0 : values.max();
  std::vector<Made> made;
  made.reserve(count);
  for (Value index = 0; index < count; ++index)
    made.emplace_back(variableNode(statement.family, statement.size() + index, least, most));
  statement.family->add(
      {static_cast<Index>(statement.size()), least, most, std::move(name), isList});
  statement.domains.insert(statement.domains.end(), count, values);
  return made;
}

}  // namespace

void check(const Node& node, const Family* family, std::size_t variables) {
  const Node* const newest = node.newestVariable;
  if (newest != nullptr && (family == nullptr || !family->has(newest->key(), variables)))
    throw std::invalid_argument("a variable belongs to another model");
  switch (node.fault) {
    case Fault::none:
    case Fault::largeEquation: return;
    case Fault::noModel: throw std::invalid_argument("a variable was not made by any model");
    case Fault::twoModels: throw std::invalid_argument("a variable belongs to another model");
    case Fault::weights: throw std::invalid_argument("a sum needs one weight for each term");
    case Fault::stated: throw std::invalid_argument(statedFault(node));
    case Fault::overflow:
    case Fault::largeSum:
    case Fault::largeResult: throw overflow();
  }
}

VarId Statement::idOf(const Var& variable) const {
  check(*nodeOf(variable), family.get(), domains.size());
  return nodeOf(variable)->id();
}

void addVariablesOf(const Node& root, std::set<VarId>& variables) {
  std::set<const Node*> seen;
  for (std::vector pending{&root}; !pending.empty();) {
    const Node& node = *pending.back();
    pending.pop_back();
    if (node.operation == Operation::variable) variables.insert(node.id());
    if (!seen.insert(&node).second) continue;
    for (const Operand& operand : node.operands) pending.push_back(operand.node.get());
  }
}

Domain publicDomain(const ValueSet& values) {
  if (!std::in_range<int>(values.min()) || !std::in_range<int>(values.max()))
    throw std::overflow_error("the values of this variable do not fit in an int");
  std::vector<Domain::Run> runs;
  for (const auto [first, last] : values.runs())
    runs.emplace_back(static_cast<int>(first), static_cast<int>(last));
  return Domain(std::move(runs));
}

void Statement::checkNested(const Node& node) const {
  check(node, family.get(), domains.size());
  if (node.fault == Fault::largeEquation) throw overflow();
}

Atom Statement::atomOf(const Fact& fact) const {
  if (!family->has(fact.key(), domains.size()))
    throw std::invalid_argument("a variable belongs to another model");
  return {Family::placeIn(fact.key()) + 1, fact.relation(), clamped(fact.value())};
}

}  // namespace detail

Model::Model() : statement_(std::make_unique<detail::Statement>()) {}
Model::Model(Model&& other) noexcept = default;
Model::~Model() = default;

Model::Model(const Model& other)
    : statement_(std::make_unique<detail::Statement>(*other.statement_)) {
  statement_->family =
      detail::Family::make(statement_->family, static_cast<core::Index>(statement_->size()));
}

Model& Model::operator=(Model other) noexcept {
  statement_.swap(other.statement_);
  return *this;
}

Var Model::var(std::int64_t least, std::int64_t most, std::string name) {
  return detail::declare<Var>(*statement_, 1, detail::intervalOfInts(least, most), std::move(name),
                              false)[0];
}

Var Model::var(std::vector<int> values, std::string name) {
  const core::ValueSet set(std::vector<core::Value>(values.begin(), values.end()));
  return detail::declare<Var>(*statement_, 1, set, std::move(name), false)[0];
}

std::vector<Var> Model::vars(std::int64_t count, std::int64_t least, std::int64_t most,
                             const std::string& name) {
  return detail::declare<Var>(*statement_, count, detail::intervalOfInts(least, most), name, true);
}

Var Model::wideVar(std::int64_t least, std::int64_t most, std::string name) {
  if (least <= most && (least < -core::valueLimit || most > core::valueLimit)) {
    throw std::invalid_argument(
        printing::concat("the bounds ", least, " and ", most, " pass 9.2e18 in size"));
  }
  return detail::declare<Var>(*statement_, 1, {least, most}, std::move(name), false)[0];
}

Bool Model::boolean(std::string name) {
  return detail::declare<Bool>(*statement_, 1, {0, 1}, std::move(name), false)[0];
}

std::vector<Bool> Model::booleans(std::int64_t count, const std::string& name) {
  return detail::declare<Bool>(*statement_, count, {0, 1}, name, true);
}

void Model::require(const Condition& condition, std::string name) {
  detail::check(*nodeOf(condition), statement_->family.get(), statement_->domains.size());
  if (!name.empty()) statement_->constraintNames[statement_->constraints.size()] = std::move(name);
  statement_->constraints.push_back(nodeOf(condition));
}

void Model::minimize(const Expr& objective) {
  statement_->checkNested(*nodeOf(objective));
  statement_->objective = nodeOf(objective);
  statement_->maximizes = false;
}

void Model::maximize(const Expr& objective) {
  minimize(objective);
  statement_->maximizes = true;
}

Problem Model::problem(const Strategy& strategy) const { return {*statement_, strategy}; }

}  // namespace backtrack::csp
