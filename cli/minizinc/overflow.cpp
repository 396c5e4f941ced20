#include "overflow.hpp"

#include <cmath>

#include "saturating.hpp"

namespace backtrack::flatzinc {
namespace {

/// Whether we made up a bound of the term.
bool isClipped(const Arguments& a, const Term& x) {
  return isVariable(x) && (a.known().minOf(x) < -edge || a.known().maxOf(x) > edge);
}

double largestSize(const Arguments& a, const Term& x) {
  return static_cast<double>(std::min(std::max(-a.known().minOf(x), a.known().maxOf(x)), edge));
}

/// That the term stands for a value beyond the edge, on one side.
csp::Condition isBeyond(const Arguments& a, const Term& x, bool above) {
  if (!isVariable(x) || (above ? a.known().maxOf(x) : -a.known().minOf(x)) <= edge) return false;
  return above ? a.known().number(x) > nearEdge : a.known().number(x) < -nearEdge;
}

csp::Condition isOrdinary(const Arguments& a, const Term& x) {
  return !isBeyond(a, x, true) && !isBeyond(a, x, false);
}

/// For a constraint that holds if `exact` does, and that takes the argument at `place` about as far
/// as `reach`.
Overflow overflowAt(const Arguments& a, std::size_t place, const csp::Condition& exact,
                    const csp::Expr& reach) {
  const Term& x = a.scalar(place);
  const csp::Condition overflows =
      (isBeyond(a, x, true) && reach > nearEdge) || (isBeyond(a, x, false) && reach < -nearEdge);
  return {exact || overflows, overflows && isOrdinary(a, a.scalar((place + 1) % 3)) &&
                                  isOrdinary(a, a.scalar((place + 2) % 3))};
}

std::optional<Overflow> overflowOfProduct(const Arguments& a) {
  if (!isClipped(a, a.scalar(2)) ||
      largestSize(a, a.scalar(0)) * largestSize(a, a.scalar(1)) < static_cast<double>(nearEdge))
    return std::nullopt;
  const csp::Expr product = saturatingProduct(a.number(0), a.number(1));
  return overflowAt(a, 2, a.number(2) == product, product);
}

std::optional<Overflow> overflowOfPower(const Arguments& a) {
  if (!isClipped(a, a.scalar(2)) ||
      std::pow(largestSize(a, a.scalar(0)), largestSize(a, a.scalar(1))) <
          static_cast<double>(nearEdge))
    return std::nullopt;
  const csp::Expr power = saturatingPower(a.number(0), a.number(1));
  return overflowAt(a, 2, a.number(2) == power && (a.number(0) != 0 || a.number(1) >= 0), power);
}

/// It is the dividend that may have to be large.
std::optional<Overflow> overflowOfQuotient(const Arguments& a) {
  if (!isClipped(a, a.scalar(0)) ||
      largestSize(a, a.scalar(1)) * largestSize(a, a.scalar(2)) < static_cast<double>(nearEdge))
    return std::nullopt;
  return overflowAt(a, 0, a.number(2) == a.number(0) / a.number(1),
                    saturatingProduct(a.number(1), a.number(2)));
}

struct Weighted {
  std::int64_t weight;
  Term term;
};

/// Whether the other terms can outweigh one whose bounds we made up.
bool mayOutweigh(const Arguments& a, const std::vector<Weighted>& terms) {
  double total = 0;
  double lightest = HUGE_VAL;
  for (const auto& [weight, term] : terms) {
    const double size = std::abs(static_cast<double>(weight)) * largestSize(a, term);
    total += size;
    if (weight != 0 && isClipped(a, term)) lightest = std::min(lightest, size);
  }
  // In `x + 5 <= y`, y passes the edge only if x is near it.
  return total - lightest > lightest + static_cast<double>(edge - nearEdge);
}

/// For a sum that is compared with 0. The name says how, and whether an argument gives the truth.
std::optional<Overflow> overflowOfSum(std::string_view name, const Arguments& a,
                                      const std::vector<Weighted>& terms) {
  if (!mayOutweigh(a, terms)) return std::nullopt;
  std::vector<std::int64_t> weights;
  std::vector<csp::Expr> numbers;
  std::vector<csp::Condition> raising;
  std::vector<csp::Condition> lowering;
  for (const auto& [weight, term] : terms) {
    weights.push_back(weight);
    numbers.push_back(a.known().number(term));
    if (weight == 0 || !isClipped(a, term)) continue;
    raising.push_back(isBeyond(a, term, weight > 0));
    lowering.push_back(isBeyond(a, term, weight < 0));
  }
  const csp::Expr sum = csp::sum(weights, numbers);
  const csp::Condition mayRise = csp::anyOf(raising);
  const csp::Condition mayFall = csp::anyOf(lowering);

  csp::Condition holds = sum <= 0;
  csp::Condition mayHold = holds || mayFall;
  csp::Condition mayFail = !holds || mayRise;
  if (!name.starts_with("int_lin_le")) {
    holds = sum == 0;
    mayHold = mayHold && (sum >= 0 || mayRise);
    mayFail = !holds;
  }
  if (name.starts_with("int_lin_ne")) {
    holds = !holds;
    std::swap(mayHold, mayFail);
  }
  const bool isReified = name.ends_with("_reif");
  const csp::Condition truth = isReified || name.ends_with("_imp") ? a.condition(3) : true;
  const auto stated = [&](const csp::Condition& ifTrue, const csp::Condition& ifFalse) {
    return csp::ifThenElse(truth, ifTrue, isReified ? ifFalse : csp::Condition(true));
  };
  return Overflow{stated(mayHold, mayFail), !stated(holds, !holds) && !(mayRise && mayFall)};
}

}  // namespace

std::optional<Overflow> overflowOf(const Constraint& constraint, const Arguments& arguments) {
  const Arguments& a = arguments;
  const std::string_view name = constraint.name;
  if (name == "int_times") return overflowOfProduct(a);
  if (name == "int_pow" || name == "int_pow_fixed") return overflowOfPower(a);
  if (name == "int_div") return overflowOfQuotient(a);
  if (name == "int_plus")
    return overflowOfSum(name, a, {{1, a.scalar(0)}, {1, a.scalar(1)}, {-1, a.scalar(2)}});
  if (!name.starts_with("int_lin_")) return std::nullopt;
  std::vector<Weighted> terms{{-1, a.scalar(2)}};
  const std::span<const Term> weights = a.constants(0);
  const std::span<const Term> numbers = a.array(1);
  for (std::size_t index = 0; index < std::min(weights.size(), numbers.size()); ++index)
    terms.push_back({weights[index].value, numbers[index]});
  return overflowOfSum(name, a, terms);
}

}  // namespace backtrack::flatzinc
