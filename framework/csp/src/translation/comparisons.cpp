#include "translation/comparisons.hpp"

#include "constraints/all_different_value.hpp"
#include "constraints/equal.hpp"
#include "constraints/long_sum.hpp"
#include "constraints/not_equal.hpp"
#include "constraints/plus.hpp"
#include "constraints/short_equation.hpp"
#include "constraints/short_sum.hpp"

namespace backtrack::csp::detail {
namespace {

constexpr std::size_t longestShortSum = 3;

/// Gives each atom a variable, for the propagators that take only numbers.
void preferNumbers(FlatModel& builder, Linear& sum) {
  for (const auto& [atom, weight] : std::exchange(sum.conditions, {})) {
    sum.add(viewOf(builder, Linear(atom)), weight);
  }
}

/// `Sum` is a ShortSum or a NotEqual.
template <std::derived_from<Propagator> Sum>
void addSum(FlatModel& builder, const Linear& sum, const Atom& when) {
  using Weight = decltype(Sum::Term::weight);
  std::vector<typename Sum::Term> terms;
  for (const auto& term : sum.numbers)
    terms.push_back({risingView(term), static_cast<Weight>(magnitude(term.weight))});
  builder.add<Sum>(std::move(terms), static_cast<Weight>(-sum.constant), when);
}

void addLongSum(FlatModel& builder, Linear sum, const Atom& when) {
  preferConditions(builder, sum);
  // The condition weighs as much as the sum can exceed its bound: without it, nothing is asked.
  const auto excess = static_cast<Value>(rangeOf(builder, sum).second);
  std::vector<LongSum::Indicator> indicators{{when, excess}};
  for (const auto& [atom, weight] : sum.conditions)
    indicators.push_back({atom, static_cast<Value>(weight)});
  if (when == always) indicators.erase(indicators.begin());
  std::vector<LongSum::Number> numbers;
  for (const auto& term : sum.numbers)
    numbers.push_back({risingView(term), static_cast<Value>(magnitude(term.weight))});
  builder.add<LongSum>(std::move(numbers), std::move(indicators),
                       static_cast<Value>(-sum.constant) + (when == always ? 0 : excess));
}

/// Some sums of truth values are clauses, which are quicker to propagate and to learn from.
bool addAsClauses(FlatModel& builder, Linear sum, const Atom& when) {
  preferConditions(builder, sum);
  const Wide excess = rangeOf(builder, sum).second;
  auto& terms = sum.conditions;
  std::ranges::stable_sort(terms, {}, &Linear::Term<Atom>::weight);
  // Any one false term is enough, as in a + b + c <= 2.
  if (terms.front().weight >= excess) {
    std::vector<Atom> clause{!when};
    for (const auto& term : terms) clause.push_back(!term.of);
    builder.addClause(std::move(clause));
    return true;
  }
  // Any two true terms are too many, as in a + b + c <= 1.
  constexpr std::size_t longestPaired = 16;
  const bool isAtMostOne = when == always && terms.back().weight <= -sum.constant &&
                           terms[0].weight + terms[1].weight > -sum.constant;
  if (isAtMostOne && builder.isForLearning()) {
    std::vector<Atom> group;
    for (const auto& term : terms) group.push_back(term.of);
    builder.addAtMostOne(std::move(group));
    return true;
  }
  if (isAtMostOne && terms.size() <= longestPaired) {
    for (std::size_t j = 0; j < terms.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) builder.addClause({!terms[i].of, !terms[j].of});
    }
    return true;
  }
  // Only the heaviest term rules out others, and it rules out all, as in 3a + b + c <= 3.
  const Wide room = -sum.constant - terms.back().weight;
  if (terms.back().weight < excess || terms.front().weight <= room) return false;
  if (room < 0) builder.addClause({!when, !terms.back().of});
  for (const auto& term : std::span(terms).first(terms.size() - 1)) {
    builder.addClause({!when, !terms.back().of, !term.of});
  }
  return true;
}

void requireAtMost(FlatModel& builder, Linear sum, const Atom& when) {
  if (hasOnlyBooleans(builder, sum) && addAsClauses(builder, sum, when)) return;
  if (!fitsIn64Bits(builder, sum)) {
    preferNumbers(builder, sum);
    addSum<ShortSum<Wide>>(builder, sum, when);
  } else if (sum.conditions.empty() && sum.size() <= longestShortSum) {
    addSum<ShortSum<Value>>(builder, sum, when);
  } else {
    addLongSum(builder, std::move(sum), when);
  }
}

/// The two sides of an equation in two variables with weights of 1 or -1, if they are views.
std::optional<std::pair<View, View>> sidesOf(const Linear& sum) {
  if (sum.size() != 2 || !hasUnitWeights(sum) || magnitude(sum.constant) > offsetLimit)
    return std::nullopt;
  View left = risingView(sum.numbers[0]);
  View right = -risingView(sum.numbers[1]);
  right.offset = static_cast<Value>(-sum.constant);
  return left.negated ? std::pair(-left, -right) : std::pair(left, right);
}

bool addAsPlus(FlatModel& builder, Linear sum) {
  if (sum.size() != 3 || !hasUnitWeights(sum) || !fitsIn64Bits(builder, sum)) return false;
  if (std::ranges::count(sum.numbers, 1, &Linear::Term<VarId>::weight) < 2) sum = negated(sum);
  auto& terms = sum.numbers;
  std::ranges::stable_sort(terms, {}, &Linear::Term<VarId>::weight);
  if (terms[0].weight > 0) return false;
  builder.add<Plus>(terms[1].of, terms[2].of, static_cast<Value>(sum.constant), terms[0].of);
  return true;
}

bool addAsShortEquation(FlatModel& builder, const Linear& sum) {
  constexpr std::size_t longest = 9;
  if (!sum.conditions.empty() || sum.size() > longest || !fitsIn64Bits(builder, sum)) return false;
  std::vector<ShortEquation::Term> terms;
  for (const auto& term : sum.numbers)
    terms.push_back({risingView(term), static_cast<Value>(magnitude(term.weight))});
  builder.add<ShortEquation>(std::move(terms), static_cast<Value>(-sum.constant));
  return true;
}

void requireEqual(FlatModel& builder, const Linear& sum, const Atom& when) {
  if (!hasOnlyBooleans(builder, sum)) {
    if (const auto sides = sidesOf(sum))
      return builder.add<Equal>(sides->first, sides->second, when);
    if (when == always && (addAsPlus(builder, sum) || addAsShortEquation(builder, sum))) return;
  }
  requireLinear(builder, sum, Relation::atMost, when);
  requireLinear(builder, sum, Relation::atLeast, when);
}

void requireNotEqual(FlatModel& builder, Linear sum, const Atom& when) {
  if (sum.size() == 2 && hasOnlyBooleans(builder, sum)) {
    preferConditions(builder, sum);
    const auto& [a, aWeight] = sum.conditions[0];
    const auto& [b, bWeight] = sum.conditions[1];
    for (const int truths : {0, 1, 2, 3}) {
      if (sum.constant + truths % 2 * aWeight + truths / 2 * bWeight != 0) continue;
      builder.addClause({!when, truths % 2 != 0 ? !a : a, truths / 2 != 0 ? !b : b});
    }
    return;
  }
  if (const auto sides = sidesOf(sum); sides && !sides->second.negated && when == always) {
    return builder.add<AllDifferentValue>(std::vector{sides->first, sides->second});
  }
  preferNumbers(builder, sum);
  fitsIn64Bits(builder, sum) ? addSum<NotEqual<Value>>(builder, sum, when)
                             : addSum<NotEqual<Wide>>(builder, sum, when);
}

/// A long sum gets a variable where it may have to differ from zero, since that makes a hole.
std::optional<Atom> throughVariable(FlatModel& builder, const Linear& sum, Relation relation) {
  if (relation == Relation::atMost || sum.size() <= longestShortSum || !fitsIn64Bits(builder, sum))
    return std::nullopt;
  const View total = viewOf(builder, sum);
  return relation == Relation::equal ? total.equals(0) : total.differs(0);
}

/// Changes the sum so that, with the relation that this gives, it says the opposite.
Relation negate(Linear& sum, Relation relation) {
  const Atom opposite = !Atom{zero, relation, 0};
  sum.constant -= opposite.value;
  return opposite.relation;
}

View defineVariable(FlatModel& builder, Linear sum) {
  simplify(builder, sum);
  const auto [least, most] = rangeOf(builder, sum);
  const View total = builder.addVariable(clamped(least), clamped(most));
  if (builder.glossary() != nullptr) builder.glossary()->noteSum(sum, total);
  sum.add(total, -1);
  requireLinear(builder, std::move(sum), Relation::equal);
  return total;
}

}  // namespace

void requireLinear(FlatModel& builder, Linear sum, Relation relation, const Atom& when) {
  if (builder.holds(!when)) return;
  const Atom guard = builder.holds(when) ? always : when;
  std::optional<Atom> atom = reduce(builder, sum, relation);
  if (!atom && relation == Relation::notEqual) atom = throughVariable(builder, sum, relation);
  if (atom) return builder.addClause({!guard, *atom});
  if (builder.postpone(sum, relation, guard)) return;
  if (relation == Relation::atMost) return requireAtMost(builder, std::move(sum), guard);
  if (relation == Relation::equal) return requireEqual(builder, sum, guard);
  requireNotEqual(builder, std::move(sum), guard);
}

Atom reifyLinear(FlatModel& builder, Linear sum, Relation relation, std::optional<Atom> offered,
                 Polarity polarity) {
  if (const auto atom = reduce(builder, sum, relation)) return *atom;
  if (const auto atom = throughVariable(builder, sum, relation)) return *atom;
  const bool isCommon = builder.common() != nullptr && fitsIn64Bits(builder, sum);
  // A comparison and its negation are one. So are `sum == 0` and `-sum == 0`.
  if (isCommon && relation == Relation::equal && CommonExpressions::signOf(sum) < 0)
    sum = negated(sum);
  if (isCommon && (relation == Relation::notEqual || CommonExpressions::signOf(sum) < 0)) {
    const Relation opposite = negate(sum, relation);
    return !reifyLinear(builder, std::move(sum), opposite,
                        offered ? std::optional(!*offered) : std::nullopt, !polarity);
  }
  CommonExpressions::Truth own{never};
  CommonExpressions::Truth* truth = &own;
  if (isCommon) {
    CommonExpressions::Key key = CommonExpressions::termsOf(sum);
    key.add(Atom{zero, relation, static_cast<Value>(sum.constant)});
    truth = &builder.common()->comparisons.try_emplace(std::move(key), own).first->second;
  }
  if (!truth->impliesIt && !truth->followsFromIt)
    truth->atom = offered ? *offered : builder.addBoolean();
  addImplications(*truth, polarity, [&](bool holds) {
    Linear side = sum;
    const Relation asked = holds ? relation : negate(side, relation);
    requireLinear(builder, std::move(side), asked, holds ? truth->atom : !truth->atom);
  });
  return truth->atom;
}

View plainViewOf(FlatModel& builder, Linear sum) {
  CommonExpressions* const common = builder.common();
  const auto x = common ? std::optional(viewOf(builder, sum)) : asView(builder, sum);
  if (x && !x->negated) return *x;
  if (!common) return defineVariable(builder, std::move(sum));
  if (!common->opposites.contains(x->var))
    common->opposites[x->var] = defineVariable(builder, Linear(-View{x->var})).var;
  return {common->opposites[x->var], false, x->offset};
}

View viewOf(FlatModel& builder, Linear sum) {
  if (const auto x = asView(builder, sum)) return *x;
  simplify(builder, sum);
  if (!builder.common() || sum.size() == 0 || !fitsIn64Bits(builder, sum) ||
      magnitude(sum.constant) > offsetLimit / 2) {
    return defineVariable(builder, std::move(sum));
  }
  // The table holds the terms alone, with their first weight positive.
  const auto constant = static_cast<Value>(sum.constant);
  const bool isNegated = CommonExpressions::signOf(sum) < 0;
  const auto [known, isNew] = builder.common()->sums.try_emplace(CommonExpressions::termsOf(sum));
  View& terms = known->second;
  if (isNew) {
    terms = {defineVariable(builder, std::move(sum)).var, false, -constant};
    if (isNegated) terms = -terms;
  }
  View total = isNegated ? -terms : terms;
  total.offset += constant;
  return total;
}

}  // namespace backtrack::csp::detail
