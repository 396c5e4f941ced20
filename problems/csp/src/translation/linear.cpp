#include "translation/linear.hpp"

#include <tuple>

#include "propagators/all_different_value.hpp"
#include "propagators/equal.hpp"
#include "propagators/long_sum.hpp"
#include "propagators/not_equal.hpp"
#include "propagators/plus.hpp"
#include "propagators/short_equation.hpp"
#include "propagators/short_sum.hpp"

namespace backtrack::csp::detail {
namespace {

constexpr std::size_t longestShortSum = 3;

template <class T, std::invocable<const T&> Key>
void joinEqualTerms(std::vector<Linear::Term<T>>& terms, Key key) {
  std::ranges::sort(terms, {}, [&](const Linear::Term<T>& term) { return key(term.of); });
  for (std::size_t index = 1; index < terms.size(); ++index) {
    if (terms[index].of == terms[index - 1].of)
      terms[index].weight += std::exchange(terms[index - 1].weight, 0);
  }
  std::erase_if(terms, [](const Linear::Term<T>& term) { return term.weight == 0; });
}

/// A view that a variable's term rises with.
View risingView(const Linear::Term<VarId>& term) { return {term.of, term.weight < 0}; }

std::pair<Wide, Wide> rangeOf(const Builder& builder, const Linear& sum) {
  std::pair range{sum.constant, sum.constant};
  for (const auto& term : sum.numbers) {
    range.first += magnitude(term.weight) * builder.min(risingView(term));
    range.second += magnitude(term.weight) * builder.max(risingView(term));
  }
  for (const auto& term : sum.conditions)
    (term.weight < 0 ? range.first : range.second) += term.weight;
  return range;
}

/// Whether every partial sum fits in 64 bits, with room to spare.
bool isModest(const Builder& builder, const Linear& sum) {
  Wide total = magnitude(sum.constant);
  for (const auto& [x, weight] : sum.numbers) {
    total += magnitude(weight) * std::max(-builder.minOf(x), builder.maxOf(x));
  }
  for (const auto& term : sum.conditions) total += magnitude(term.weight);
  return total < Wide{1} << 59;
}

Linear negated(const Linear& sum) {
  Linear result;
  result.add(sum, -1);
  return result;
}

/// Divides the weights by their greatest common divisor, and says whether the constant divided too.
/// It is rounded up, which keeps the meaning of `sum <= 0`.
bool divideThrough(Linear& sum) {
  Wide divisor = 0;
  const auto include = [&](Wide weight) {
    for (weight = magnitude(weight); weight != 0 && divisor != 1;)
      divisor = std::exchange(weight, divisor % weight);
  };
  for (const auto& term : sum.numbers) include(term.weight);
  for (const auto& term : sum.conditions) include(term.weight);
  if (divisor <= 1) return true;
  for (auto& term : sum.numbers) term.weight /= divisor;
  for (auto& term : sum.conditions) term.weight /= divisor;
  const bool exact = sum.constant % divisor == 0;
  sum.constant = ceilDivide(sum.constant, divisor);
  return exact;
}

/// Turns the variables of two values into atoms, and makes the atoms' weights positive.
void preferConditions(const Builder& builder, Linear& sum) {
  std::erase_if(sum.numbers, [&](const Linear::Term<VarId>& term) {
    if (!builder.isBoolean(term.of)) return false;
    sum.constant += term.weight * builder.minOf(term.of);
    sum.conditions.push_back({View{term.of}.atLeast(builder.maxOf(term.of)), term.weight});
    return true;
  });
  for (auto& term : sum.conditions) {
    if (term.weight > 0) continue;
    sum.constant += term.weight;
    term = {!term.of, -term.weight};
  }
}

/// Gives each atom a variable, for the propagators that take only numbers.
void preferNumbers(Builder& builder, Linear& sum) {
  for (const auto& [atom, weight] : std::exchange(sum.conditions, {})) {
    sum.add(viewOf(builder, Linear(atom)), weight);
  }
}

bool hasOnlyBooleans(const Builder& builder, const Linear& sum) {
  return std::ranges::all_of(sum.numbers,
                             [&](const auto& term) { return builder.isBoolean(term.of); });
}

bool hasUnitWeights(const Linear& sum) {
  return sum.conditions.empty() && std::ranges::all_of(sum.numbers, [](const auto& term) {
           return magnitude(term.weight) == 1;
         });
}

/// Brings a comparison to `<= 0` or `== 0`, or the negation of the latter, with coprime weights.
/// If it is then settled, or is about a single term, this gives its atom.
std::optional<Atom> reduce(const Builder& builder, Linear& sum, Relation& relation) {
  if (relation == Relation::atLeast) {
    sum = negated(sum);
    relation = Relation::atMost;
  }
  simplify(builder, sum);
  const bool divides = divideThrough(sum);
  const auto [least, most] = rangeOf(builder, sum);
  const auto holdsAt = [&](Wide value) {
    return relation == Relation::atMost ? value <= 0
                                        : (divides && value == 0) == (relation == Relation::equal);
  };
  const bool mixed = relation == Relation::atMost
                         ? least <= 0 && most > 0
                         : divides && least <= 0 && most >= 0 && least < most;
  if (!mixed) return holdsAt(least) ? always : never;
  if (sum.size() > 1) return std::nullopt;
  if (sum.numbers.empty())
    return holdsAt(sum.constant) ? !sum.conditions[0].of : sum.conditions[0].of;

  const View x = risingView(sum.numbers[0]);
  const auto value = static_cast<Value>(-sum.constant);
  if (relation == Relation::atMost) return x.atMost(value);
  return relation == Relation::equal ? x.equals(value) : x.differs(value);
}

template <class Number>
void addShortSum(Builder& builder, const Linear& sum, const Atom& when) {
  std::vector<typename ShortSum<Number>::Term> terms;
  for (const auto& term : sum.numbers)
    terms.push_back({risingView(term), static_cast<Number>(magnitude(term.weight))});
  builder.add<ShortSum<Number>>(std::move(terms), static_cast<Number>(-sum.constant), when);
}

void addLongSum(Builder& builder, Linear sum, const Atom& when) {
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

/// Some sums of truth values are clauses: one, if any false term is enough, and one for each term
/// if the heaviest term and any other are too much, but all the others are not. Where any two terms
/// of a few are too much, a clause for each pair is quicker to learn from than the sum.
bool addAsClauses(Builder& builder, Linear sum, const Atom& when) {
  preferConditions(builder, sum);
  const Wide excess = rangeOf(builder, sum).second;
  auto& terms = sum.conditions;
  std::ranges::stable_sort(terms, {}, &Linear::Term<Atom>::weight);
  if (terms.front().weight >= excess) {
    std::vector<Atom> clause{!when};
    for (const auto& term : terms) clause.push_back(!term.of);
    builder.addClause(std::move(clause));
    return true;
  }
  constexpr std::size_t longestPaired = 16;
  if (when == always && terms.size() <= longestPaired && terms.back().weight <= -sum.constant &&
      terms[0].weight + terms[1].weight > -sum.constant) {
    for (std::size_t j = 0; j < terms.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) builder.addClause({!terms[i].of, !terms[j].of});
    }
    return true;
  }
  const Wide room = -sum.constant - terms.back().weight;
  if (terms.back().weight < excess || terms.front().weight <= room) return false;
  if (room < 0) builder.addClause({!when, !terms.back().of});
  for (const auto& term : std::span(terms).first(terms.size() - 1)) {
    builder.addClause({!when, !terms.back().of, !term.of});
  }
  return true;
}

void requireAtMost(Builder& builder, Linear sum, const Atom& when) {
  if (hasOnlyBooleans(builder, sum) && addAsClauses(builder, sum, when)) return;
  if (!isModest(builder, sum)) {
    preferNumbers(builder, sum);
    addShortSum<Wide>(builder, sum, when);
  } else if (sum.conditions.empty() && sum.size() <= longestShortSum) {
    addShortSum<Value>(builder, sum, when);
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

bool addAsPlus(Builder& builder, Linear sum) {
  if (sum.size() != 3 || !hasUnitWeights(sum) || !isModest(builder, sum)) return false;
  if (std::ranges::count(sum.numbers, 1, &Linear::Term<VarId>::weight) < 2) sum = negated(sum);
  auto& terms = sum.numbers;
  std::ranges::stable_sort(terms, {}, &Linear::Term<VarId>::weight);
  if (terms[0].weight > 0) return false;
  builder.add<Plus>(terms[1].of, terms[2].of, static_cast<Value>(sum.constant), terms[0].of);
  return true;
}

bool addAsShortEquation(Builder& builder, const Linear& sum) {
  constexpr std::size_t longest = 9;
  if (!sum.conditions.empty() || sum.size() > longest || !isModest(builder, sum)) return false;
  std::vector<ShortEquation::Term> terms;
  for (const auto& term : sum.numbers)
    terms.push_back({risingView(term), static_cast<Value>(magnitude(term.weight))});
  builder.add<ShortEquation>(std::move(terms), static_cast<Value>(-sum.constant));
  return true;
}

void requireEqual(Builder& builder, const Linear& sum, const Atom& when) {
  if (!hasOnlyBooleans(builder, sum)) {
    if (const auto sides = sidesOf(sum))
      return builder.add<Equal>(sides->first, sides->second, when);
    if (when == always && (addAsPlus(builder, sum) || addAsShortEquation(builder, sum))) return;
  }
  requireLinear(builder, sum, Relation::atMost, when);
  requireLinear(builder, sum, Relation::atLeast, when);
}

void requireNotEqual(Builder& builder, Linear sum, const Atom& when) {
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
  std::vector<NotEqual::Term> terms;
  for (const auto& term : sum.numbers) terms.push_back({risingView(term), magnitude(term.weight)});
  builder.add<NotEqual>(std::move(terms), -sum.constant, when);
}

/// A long sum gets a variable where it may have to differ from zero, since that makes a hole.
std::optional<Atom> throughVariable(Builder& builder, const Linear& sum, Relation relation) {
  if (relation == Relation::atMost || sum.size() <= longestShortSum || !isModest(builder, sum))
    return std::nullopt;
  const View total = viewOf(builder, sum);
  return relation == Relation::equal ? total.equals(0) : total.differs(0);
}

}  // namespace

void Linear::add(const Linear& other, Wide weight) {
  for (const auto& term : other.numbers) numbers.push_back({term.of, weight * term.weight});
  for (const auto& term : other.conditions) conditions.push_back({term.of, weight * term.weight});
  constant += weight * other.constant;
}

Linear difference(View left, View right) {
  Linear sum(left);
  sum.add(right, -1);
  return sum;
}

void simplify(const Builder& builder, Linear& sum) {
  for (auto& [atom, weight] : sum.conditions) {
    if (atom.relation == Relation::notEqual || atom.relation == Relation::atLeast) {
      sum.constant += weight;
      atom = !atom;
      weight = -weight;
    }
    if (builder.holds(atom)) {
      sum.constant += std::exchange(weight, 0);
    } else if (builder.holds(!atom)) {
      weight = 0;
    } else if (builder.isBoolean(atom.var)) {
      const View x{atom.var};
      const bool low = holdsThroughout(atom, builder.min(x), builder.min(x));
      sum.constant -= weight * builder.min(low ? -x : x);
      sum.add(low ? -x : x, std::exchange(weight, 0));
    }
  }
  for (auto& [x, weight] : sum.numbers) {
    if (builder.isFixed({x})) sum.constant += std::exchange(weight, 0) * builder.minOf(x);
  }
  joinEqualTerms(sum.numbers, std::identity{});
  joinEqualTerms(sum.conditions,
                 [](const Atom& atom) { return std::tuple(atom.var, atom.relation, atom.value); });
}

void requireLinear(Builder& builder, Linear sum, Relation relation, const Atom& when) {
  if (builder.holds(!when)) return;
  const Atom guard = builder.holds(when) ? always : when;
  std::optional<Atom> atom = reduce(builder, sum, relation);
  if (!atom && relation == Relation::notEqual) atom = throughVariable(builder, sum, relation);
  if (atom) return builder.addClause({!guard, *atom});
  if (relation == Relation::atMost) return requireAtMost(builder, std::move(sum), guard);
  if (relation == Relation::equal) return requireEqual(builder, sum, guard);
  requireNotEqual(builder, std::move(sum), guard);
}

Atom reifyLinear(Builder& builder, Linear sum, Relation relation, std::optional<Atom> offered) {
  if (const auto atom = reduce(builder, sum, relation)) return *atom;
  if (const auto atom = throughVariable(builder, sum, relation)) return *atom;
  const Atom holds = offered ? *offered : builder.addBoolean();
  requireLinear(builder, sum, relation, holds);
  const Atom opposite = !Atom{zero, relation, 0};
  sum.constant -= opposite.value;
  requireLinear(builder, std::move(sum), opposite.relation, !holds);
  return holds;
}

std::optional<View> asView(const Builder& builder, Linear sum) {
  simplify(builder, sum);
  if (sum.size() > 1 || !hasUnitWeights(sum) || magnitude(sum.constant) > offsetLimit)
    return std::nullopt;
  View x = sum.numbers.empty() ? View{} : risingView(sum.numbers[0]);
  x.offset = static_cast<Value>(sum.constant);
  return x;
}

std::optional<Atom> asAtom(const Builder& builder, Linear sum) {
  simplify(builder, sum);
  const auto [least, most] = rangeOf(builder, sum);
  if (least < 0 || most > 1) return std::nullopt;
  Relation relation = Relation::notEqual;
  return reduce(builder, sum, relation);
}

View plainViewOf(Builder& builder, Linear sum) {
  if (const auto x = asView(builder, sum); x && !x->negated) return *x;
  simplify(builder, sum);
  const auto [least, most] = rangeOf(builder, sum);
  const View total = builder.addVariable(clamped(least), clamped(most));
  sum.add(total, -1);
  requireLinear(builder, std::move(sum), Relation::equal);
  return total;
}

View viewOf(Builder& builder, Linear sum) {
  const auto x = asView(builder, sum);
  return x ? *x : plainViewOf(builder, std::move(sum));
}

}  // namespace backtrack::csp::detail
