#include "questions/rule_finder.hpp"

#include <set>

namespace backtrack::csp::detail {

RuleFinder::RuleFinder(SolverSession& session, const Model& model, std::vector<Var> cells,
                       const Solution& near)
    : session_(session),
      cells_(std::move(cells)),
      rules_(model.rules()),
      solver_(solverWithSelectors(model, selectors_)),
      solution_(near[cells_]),
      differingAt_(cells_.size()),
      losses_(cells_.size()) {
  const std::vector<Var> variables = model.variables();
  std::map<std::uint64_t, std::size_t> places;
  std::vector<std::int64_t> values;
  for (const Var& x : variables) {
    places.emplace(x.key(), places.size());
    values.push_back(near[Expr(x)]);
  }
  near_ = {variables, values};
  rulesOf_.resize(variables.size());
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    for (const Var& x : model.variablesOf(rules_[rule]))
      rulesOf_[places.at(x.key())].push_back(rule);
  }
}

void RuleFinder::learn(std::size_t cell, const Fact& fact) {
  solver_.require(fact);
  for (const std::size_t index : differingAt_[cell]) {
    std::vector<int>& values = counterexamples_[index].cells;
    if (values.empty() || allows(fact, values[cell])) continue;
    for (std::size_t other = 0; other < cells_.size(); ++other)
      losses_[other] += values[other] != solution_[other] ? 1 : 0;
    values = {};
  }
}

std::optional<Indices> RuleFinder::prove(const Indices& rules, const Fact& fact) {
  std::vector<Condition> assumptions{!fact};
  for (const std::size_t rule : rules) assumptions.push_back(selectors_[rule]);
  const Answer answer = session_.ask(solver_, Assume{std::move(assumptions)}, near_);
  if (!answer.value) {
    Indices core;
    for (const std::size_t place : answer.core) {
      if (place > 0) core.push_back(rules[place - 1]);
    }
    return core;
  }

  // Only a rule on a variable that differs from the solution can be broken.
  const Solution& values = *answer.value;
  std::set<std::size_t> suspects;
  for (std::size_t place = 0; place < rulesOf_.size(); ++place) {
    if (values[Expr(near_.variables.items()[place])] != near_.values.items()[place])
      suspects.insert(rulesOf_[place].begin(), rulesOf_[place].end());
  }
  for (const std::size_t rule : rules) suspects.erase(rule);
  std::erase_if(suspects, [&](std::size_t rule) { return values[rules_[rule]]; });
  Counterexample found{{}, {suspects.begin(), suspects.end()}};
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    if (found.cells.emplace_back(values[cells_[cell]]) != solution_[cell])
      differingAt_[cell].push_back(counterexamples_.size());
  }
  counterexamples_.push_back(std::move(found));
  return std::nullopt;
}

std::optional<Indices> RuleFinder::brokenByBest(const Indices& rules, std::size_t cell,
                                                const Fact& fact) const {
  const Indices* best = nullptr;
  for (const std::size_t index : differingAt_[cell]) {
    const auto& [values, broken] = counterexamples_[index];
    if (values.empty() || allows(fact, values[cell]) || (best && best->size() <= broken.size()))
      continue;
    if (std::ranges::find_first_of(rules, broken) == rules.end()) best = &broken;
  }
  return best ? std::optional(*best) : std::nullopt;
}

/// Adds rules, but none that are barred, until they are enough.
bool RuleFinder::extend(Indices& rules, std::size_t size, Indices barred, std::size_t cell,
                        const Fact& fact) {
  std::optional<Indices> broken = brokenByBest(rules, cell, fact);
  if (!broken && prove(rules, fact)) return true;
  if (rules.size() == size) return false;
  if (!broken) broken = counterexamples_.back().broken;
  for (const std::size_t rule : *broken) {
    if (std::ranges::count(barred, rule) > 0) continue;
    rules.push_back(rule);
    if (extend(rules, size, barred, cell, fact)) return true;
    rules.pop_back();
    barred.push_back(rule);
  }
  return false;
}

std::optional<Indices> RuleFinder::atMost(std::size_t size, std::size_t cell, const Fact& fact) {
  Indices rules;
  return extend(rules, size, {}, cell, fact) ? std::optional(rules) : std::nullopt;
}

Indices RuleFinder::coreWithin(const Indices& rules, const Fact& fact) {
  return prove(rules, fact).value();
}

Indices RuleFinder::minimalWithin(Indices rules, std::size_t cell, const Fact& fact) {
  for (const std::size_t tried : Indices(rules.rbegin(), rules.rend())) {
    Indices others = rules;
    if (std::erase(others, tried) == 0 || brokenByBest(others, cell, fact)) continue;
    if (auto core = prove(others, fact)) rules = std::move(*core);
  }
  return rules;
}

}  // namespace backtrack::csp::detail
