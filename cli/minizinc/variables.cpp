#include "variables.hpp"

#include <algorithm>
#include <array>

namespace backtrack::flatzinc {
namespace {

constexpr std::int64_t largestInt = std::numeric_limits<int>::max();
constexpr std::int64_t radix = largestInt + 1;

bool isVariableAt(const Term& term, std::size_t place) {
  return !isConstant(term) && std::cmp_equal(term.value, place);
}

bool isEquation(const Constraint& constraint) {
  const std::span<const Term> x = constraint.arguments;
  return constraint.name == "int_lin_eq" && x.size() == 3 && x[0].kind == Term::Kind::array &&
         x[1].kind == Term::Kind::array && x[0].items.size() == x[1].items.size() &&
         isConstant(x[2]) && std::ranges::all_of(x[0].items, isConstant) &&
         std::ranges::all_of(x[1].items, isNumber);
}

std::span<const Term> operandsOf(const Constraint& definition) {
  return definition.name == "int_lin_eq" ? definition.arguments[1].items : definition.arguments;
}

bool isWide(const Variable& x) {
  return (x.min < -largestInt && x.min != -infinity) || (x.max > largestInt && x.max != infinity) ||
         x.min > largestInt || x.max < -largestInt;
}

}  // namespace

Variables::Variables(const FlatModel& flat, csp::Model& model)
    : flat_(flat),
      model_(model),
      entries_(flat.variables.size()),
      absorbed_(flat.constraints.size()) {
  for (const Constraint& constraint : flat.constraints) findDefinition(constraint);
  for (std::size_t place = 0; place < entries_.size(); ++place) resolve(place, 0);
}

void Variables::findDefinition(const Constraint& constraint) {
  const auto define = [&](const Term& x) {
    if (x.kind != Term::Kind::variable || entries_[x.value].definition) return false;
    if (!flat_.variables[x.value].isIntroduced && !isWide(flat_.variables[x.value])) return false;
    entries_[x.value].definition = &constraint;
    return true;
  };
  const std::span<const Term> x = constraint.arguments;
  if (isEquation(constraint)) {
    // A longer sum is worth a variable, unless that would not fit in an int.
    for (std::size_t index = x[1].items.size(); index-- > 0;) {
      const Term& term = x[1].items[index];
      const bool isView = x[1].items.size() == 2 && std::abs(x[0].items[1 - index].value) == 1;
      const bool suits = isView || (!isConstant(term) && isWide(flat_.variables[term.value]));
      if (suits && std::abs(x[0].items[index].value) == 1 && define(term)) return;
    }
  } else if (!std::ranges::all_of(x, isNumber)) {
    return;
  } else if (x.size() == 2 && (constraint.name == "bool2int" || constraint.name == "bool_not") &&
             x[0].isBoolean) {
    if (!define(x[1])) define(x[0]);
  } else if (x.size() == 3 && (isConstant(x[0]) || isConstant(x[1]))) {
    constexpr std::array<std::string_view, 4> tests{"int_eq_reif", "int_ne_reif", "int_le_reif",
                                                    "int_lt_reif"};
    if (x[2].isBoolean && std::ranges::count(tests, constraint.name) > 0) define(x[2]);
  }
}

/// A variable on a cycle of definitions, or at the end of a long chain, stays a variable.
void Variables::resolve(std::size_t place, int depth) {
  constexpr int longestChain = 16;
  Entry& entry = entries_[place];
  const Constraint* const definition = std::exchange(entry.definition, nullptr);
  if (definition && depth < longestChain) {
    const auto isSelf = [&](const Term& x) { return isVariableAt(x, place); };
    for (const Term& x : operandsOf(*definition)) {
      if (!isConstant(x) && !isSelf(x)) resolve(x.value, depth + 1);
    }
    if (!entry.number && std::ranges::count_if(operandsOf(*definition), isSelf) == 1) {
      try {
        substitute(place, *definition);
      } catch (const std::overflow_error& overflow) {
        throw Error(definition->line, overflow.what());
      }
    }
  }
  if (!entry.number) entry.number = declare(place);
}

void Variables::substitute(std::size_t place, const Constraint& definition) {
  Entry& entry = entries_[place];
  const std::span<const Term> x = operandsOf(definition);
  const auto isSelf = [&](const Term& term) { return isVariableAt(term, place); };
  const auto self = std::ranges::find_if(x, isSelf) - x.begin();
  if (definition.name == "int_lin_eq") {
    const std::span<const Term> weights = definition.arguments[0].items;
    csp::Expr rest = definition.arguments[2].value;
    for (std::ptrdiff_t index = 0; index < std::ssize(x); ++index) {
      if (index != self) rest -= weights[index].value * number(x[index]);
    }
    entry.number = weights[self].value * rest;
  } else if (definition.name == "bool2int") {
    entry.number = number(x[1 - self]);
  } else {
    const csp::Expr left = number(x[self == 0 ? 1 : 0]);
    if (definition.name == "bool_not") entry.condition = left == 0;
    if (definition.name == "int_eq_reif") entry.condition = left == number(x[1]);
    if (definition.name == "int_ne_reif") entry.condition = left != number(x[1]);
    if (definition.name == "int_le_reif") entry.condition = left <= number(x[1]);
    if (definition.name == "int_lt_reif") entry.condition = left < number(x[1]);
    entry.number = *entry.condition;
  }
  absorbed_[&definition - flat_.constraints.data()] = true;

  const Variable& declared = flat_.variables[place];
  const bool isTruth = entry.condition || (definition.name == "bool2int" && self == 1);
  if (declared.min > (isTruth ? 0 : -infinity)) model_.require(*entry.number >= declared.min);
  if (declared.max < (isTruth ? 1 : infinity)) model_.require(*entry.number <= declared.max);
  if (declared.runs.size() > 2) model_.require(within(*entry.number, declared.runs));
}

csp::Expr Variables::declare(std::size_t place) {
  const Variable& x = flat_.variables[place];
  std::vector<csp::Var>& parts = entries_[place].parts;
  if (isWide(x)) {
    const auto high = [](std::int64_t bound) {
      return std::clamp(bound >> 31, -largestInt, largestInt);
    };
    parts = {model_.var(high(x.min), high(x.max)), model_.var(0, largestInt)};
    csp::Expr whole = radix * parts[0] + parts[1];
    constexpr std::int64_t reach = radix * radix;
    model_.require(whole >= std::clamp(x.min, -reach, reach) &&
                   whole <= std::clamp(x.max, -reach, reach));
    if (x.runs.size() > 2) model_.require(within(whole, x.runs));
    return whole;
  }
  std::vector<int> values;
  for (std::size_t run = 0; x.runs.size() > 2 && run < x.runs.size(); run += 2) {
    for (auto value = x.runs[run].value; value <= x.runs[run + 1].value; ++value)
      values.push_back(static_cast<int>(value));
  }
  parts = {values.empty() ? model_.var(std::max(x.min, -largestInt), std::min(x.max, largestInt))
                          : model_.var(std::move(values))};
  return parts[0];
}

bool Variables::isClipped(std::size_t place, bool above) const {
  const Variable& x = flat_.variables[place];
  return !entries_[place].parts.empty() && (above ? x.max : -x.min) > radix * largestInt;
}

csp::Expr Variables::number(const Term& term) {
  if (!isConstant(term)) return *entries_[term.value].number;
  auto known = constants_.find(term.value);
  if (known == constants_.end()) known = constants_.emplace(term.value, term.value).first;
  return known->second;
}

csp::Condition Variables::condition(const Term& term) {
  if (isConstant(term)) return term.value != 0;
  Entry& entry = entries_[term.value];
  if (!entry.condition) entry.condition = *entry.number == number({.value = 1});
  return *entry.condition;
}

std::span<const csp::Var> Variables::parts(const Term& term) {
  if (isConstant(term)) return {};
  const Entry& entry = entries_[term.value];
  if (entry.parts.empty()) model_.require(declare(term.value) == *entry.number);
  return entry.parts;
}

std::int64_t Variables::valueOf(const Term& term, const csp::Solution& solution) const {
  if (isConstant(term)) return term.value;
  std::int64_t value = 0;
  for (const csp::Var& part : entries_[term.value].parts) value = value * radix + solution[part];
  return value;
}

csp::Condition Variables::within(const csp::Expr& x, std::span<const Term> runs) {
  constexpr std::uint64_t widestListedGap = 64;
  if (runs.empty()) return false;
  std::vector<csp::Condition> rules;
  if (runs.front().value != -infinity) rules.push_back(x >= runs.front().value);
  if (runs.back().value != infinity) rules.push_back(x <= runs.back().value);
  for (std::size_t run = 2; run < runs.size(); run += 2) {
    const std::int64_t below = runs[run - 1].value;
    const std::int64_t above = runs[run].value;
    if (static_cast<std::uint64_t>(above) - below > widestListedGap) {
      rules.push_back(x <= below || x >= above);
    } else {
      for (std::int64_t value = below + 1; value < above; ++value) rules.push_back(x != value);
    }
  }
  return csp::allOf(rules);
}

}  // namespace backtrack::flatzinc
