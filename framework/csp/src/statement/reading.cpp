// The members of Model that say what it holds, and how it is shown.

#include <backtrack/csp/model.hpp>
#include <backtrack/printing.hpp>

#include "statement/statement.hpp"

namespace backtrack::csp {

void Model::drawAs(Draw draw) { statement_->draw = std::move(draw); }
const Draw& Model::drawing() const { return statement_->draw; }

void Model::locate(const Var& variable, std::vector<std::size_t> cells,
                   std::vector<Picture::Line> lines) {
  statement_->locations[statement_->idOf(variable)] = {std::move(cells), std::move(lines)};
}

void Model::nameValues(std::vector<std::string> names) {
  statement_->valueNames = std::move(names);
}

std::vector<Var> Model::variables() const {
  std::vector<Var> all;
  for (core::VarId x = 1; x <= statement_->size(); ++x)
    all.push_back(statement_->factOf(core::View{x}.equals(0)).variable());
  return all;
}

std::vector<Var> Model::variablesOf(const Condition& condition) const {
  detail::check(*nodeOf(condition), statement_->family.get(), statement_->domains.size());
  std::set<core::VarId> ids;
  detail::addVariablesOf(*nodeOf(condition), ids);
  std::vector<Var> mentioned;
  for (const core::VarId x : ids)
    mentioned.push_back(statement_->factOf(core::View{x}.equals(0)).variable());
  return mentioned;
}

std::string Model::nameOf(const Var& variable) const {
  return statement_->nameOf(statement_->idOf(variable));
}

Domain Model::domainOf(const Var& variable) const {
  return detail::publicDomain(statement_->domains[statement_->idOf(variable) - 1]);
}

std::vector<Condition> Model::rules() const {
  std::vector<Condition> all;
  for (const detail::NodePtr& rule : statement_->constraints) all.emplace_back(rule);
  return all;
}

std::string Model::nameOfRule(std::size_t index) const {
  if (index >= statement_->constraints.size()) {
    throw std::out_of_range(printing::concat("there is no rule ", index, ": the model has ",
                                             statement_->constraints.size()));
  }
  return statement_->textOf(static_cast<core::Index>(index));
}

Model Model::withoutRules() const {
  Model bare = withoutObjective();
  bare.statement_->constraints.clear();
  bare.statement_->constraintNames.clear();
  return bare;
}

bool Model::hasObjective() const { return statement_->objective != nullptr; }

Model Model::withoutObjective() const {
  Model copy = *this;
  copy.statement_->objective = nullptr;
  return copy;
}

Picture::Cell cellOf(const Domain& values) {
  constexpr std::size_t mostListed = 16;
  if (values.size() == 1) return {printing::concat(values.min()), Picture::Mark::placed};
  if (values.size() > mostListed) return {printing::concat(values.min(), "..", values.max())};
  std::vector<std::string> words;
  for (const int value : values) words.push_back(std::to_string(value));
  return Picture::Cell::ofCandidates(std::move(words));
}

}  // namespace backtrack::csp
