#include "translation/linear.hpp"

namespace backtrack::csp::detail {
namespace {

template <std::totally_ordered T>
void joinEqualTerms(std::vector<Linear::Term<T>>& terms) {
  std::ranges::sort(terms, {}, &Linear::Term<T>::of);
  for (std::size_t index = 1; index < terms.size(); ++index) {
    if (terms[index].of == terms[index - 1].of)
      terms[index].weight += std::exchange(terms[index - 1].weight, 0);
  }
  std::erase_if(terms, [](const Linear::Term<T>& term) { return term.weight == 0; });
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

}  // namespace

Linear negated(const Linear& sum) {
  Linear result;
  result.add(sum, -1);
  return result;
}

std::pair<Wide, Wide> rangeOf(const FlatModel& builder, const Linear& sum) {
  std::pair range{sum.constant, sum.constant};
  for (const auto& term : sum.numbers) {
    range.first += magnitude(term.weight) * builder.min(risingView(term));
    range.second += magnitude(term.weight) * builder.max(risingView(term));
  }
  for (const auto& term : sum.conditions)
    (term.weight < 0 ? range.first : range.second) += term.weight;
  return range;
}

bool fitsIn64Bits(const FlatModel& builder, const Linear& sum) {
  Wide total = magnitude(sum.constant);
  for (const auto& [x, weight] : sum.numbers) {
    total += magnitude(weight) * std::max(-builder.minOf(x), builder.maxOf(x));
  }
  for (const auto& term : sum.conditions) total += magnitude(term.weight);
  return total < Value{1} << 59;
}

bool hasOnlyBooleans(const FlatModel& builder, const Linear& sum) {
  return std::ranges::all_of(sum.numbers,
                             [&](const auto& term) { return builder.isBoolean(term.of); });
}

bool hasUnitWeights(const Linear& sum) {
  return sum.conditions.empty() && std::ranges::all_of(sum.numbers, [](const auto& term) {
           return magnitude(term.weight) == 1;
         });
}

void simplify(const FlatModel& builder, Linear& sum) {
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
  joinEqualTerms(sum.numbers);
  joinEqualTerms(sum.conditions);
}

void preferConditions(const FlatModel& builder, Linear& sum) {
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

std::optional<Atom> reduce(const FlatModel& builder, Linear& sum, Relation& relation) {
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

std::optional<View> asView(const FlatModel& builder, Linear sum) {
  simplify(builder, sum);
  if (sum.size() > 1 || !hasUnitWeights(sum) || magnitude(sum.constant) > offsetLimit)
    return std::nullopt;
  View x = sum.numbers.empty() ? View{} : risingView(sum.numbers[0]);
  x.offset = static_cast<Value>(sum.constant);
  return x;
}

std::optional<Atom> asAtom(const FlatModel& builder, Linear sum) {
  simplify(builder, sum);
  const auto [least, most] = rangeOf(builder, sum);
  if (least < 0 || most > 1) return std::nullopt;
  Relation relation = Relation::notEqual;
  return reduce(builder, sum, relation);
}

}  // namespace backtrack::csp::detail
