#include "variables.hpp"

#include <algorithm>

namespace backtrack::flatzinc {

Term Variables::add(bool isBoolean, const std::optional<Term>& domain, bool isIntroduced) {
  Variable& x = all_.emplace_back(Variable{.var = {}, .isIntroduced = isIntroduced});
  if (isBoolean) {
    const csp::Bool truth = model_.boolean();
    x.var = truth;
    x.truth = truth;
  } else {
    const std::span<const Term> runs = domain ? domain->items() : std::span<Term>();
    std::tie(x.min, x.max) =
        domain ? std::pair<std::int64_t, std::int64_t>(1, 0) : std::pair(-infinity, infinity);
    if (!runs.empty()) std::tie(x.min, x.max) = std::pair(runs.front().value, runs.back().value);
    x.var = runs.size() > 2 ? among(runs) : between(x.min, x.max);
    hasNumberNearEdge_ |= x.min > nearEdge || x.max < -nearEdge;
  }
  return Term::of(std::ssize(all_) - 1, Term::Kind::variable, isBoolean);
}

csp::Var Variables::between(std::int64_t min, std::int64_t max) {
  if (std::in_range<int>(min) && std::in_range<int>(max)) return model_.var(min, max);
  return model_.wideVar(std::max(min, -edge), std::min(max, edge));
}

csp::Var Variables::among(std::span<const Term> runs) {
  // A list of values must not be much longer than the file's text for it.
  constexpr std::size_t mostValuesForEachBound = 256;
  bool isListed = std::in_range<int>(runs.front().value) && std::in_range<int>(runs.back().value);
  std::vector<int> values;
  for (std::size_t run = 0; isListed && run < runs.size(); run += 2) {
    isListed = values.size() + (runs[run + 1].value - runs[run].value) <
               mostValuesForEachBound * runs.size();
    for (auto value = runs[run].value; isListed && value <= runs[run + 1].value; ++value)
      values.push_back(static_cast<int>(value));
  }
  if (isListed) return model_.var(std::move(values));
  csp::Var x = between(runs.front().value, runs.back().value);
  model_.require(within(x, runs));
  return x;
}

csp::Expr Variables::number(const Term& term) {
  if (!isConstant(term)) return all_[term.value].var;
  hasNumberNearEdge_ |= std::abs(term.value) > nearEdge;
  return constants_.try_emplace(term.value, term.value).first->second;
}

csp::Condition Variables::condition(const Term& term) const {
  return isConstant(term) ? csp::Condition(term.value != 0) : all_[term.value].truth.value();
}

csp::Condition Variables::negation(const Term& term) {
  if (isConstant(term)) return term.value == 0;
  std::optional<csp::Condition>& known = all_[term.value].negation;
  if (!known) known = !condition(term);
  return *known;
}

csp::Var Variables::variable(const Term& term) {
  return isConstant(term) ? model_.wideVar(term.value, term.value) : all_[term.value].var;
}

csp::Condition Variables::within(const csp::Expr& x, std::span<const Term> runs) {
  constexpr std::uint64_t widestListedGap = 64;
  if (runs.empty()) return false;
  std::vector<csp::Condition> rules;
  if (runs.front().value >= -edge) rules.push_back(x >= number(runs.front()));
  if (runs.back().value <= edge) rules.push_back(x <= number(runs.back()));
  for (std::size_t run = 2; run < runs.size(); run += 2) {
    const Term& below = runs[run - 1];
    const Term& above = runs[run];
    if (static_cast<std::uint64_t>(above.value) - below.value > widestListedGap) {
      rules.push_back(x <= number(below) || x >= number(above));
    } else {
      for (std::int64_t value = below.value + 1; value < above.value; ++value)
        rules.push_back(x != number(Term::of(value)));
    }
  }
  return csp::allOf(std::move(rules));
}

void Variables::project(const Term& term) {
  if (isVariable(term) && !std::exchange(all_[term.value].isProjected, true))
    projection_.push_back(all_[term.value].var);
}

std::vector<csp::Var> Variables::projection() && {
  for (const Variable& x : all_) {
    if (!x.isIntroduced && !x.isProjected) projection_.push_back(x.var);
  }
  return std::move(projection_);
}

}  // namespace backtrack::flatzinc
