// Interval arithmetic for the variables that were declared without bounds.

#include <algorithm>
#include <cmath>

#include "flat_model.hpp"

namespace backtrack::flatzinc {
namespace {

/// It only ever replaces an infinite bound, by one that is loose enough to allow for rounding.
class BoundsFinder {
 public:
  explicit BoundsFinder(FlatModel& model) : model_(model) {}

  /// Says whether a bound has been found since the last call.
  bool progressed() { return std::exchange(progressed_, false); }

  void use(const Constraint& constraint) {
    const auto is = [&](std::size_t count, std::initializer_list<std::string_view> names) {
      return constraint.arguments.size() == count && std::ranges::count(names, constraint.name) > 0;
    };
    const std::span<const Term> x = constraint.arguments;
    if (is(3, {"int_lin_le", "int_lin_eq"})) atMost(x[0].items, x[1].items, x[2], 1);
    if (is(3, {"int_lin_eq"})) atMost(x[0].items, x[1].items, x[2], -1);
    if (is(2, {"int_le", "int_lt", "int_eq", "bool2int"})) order(x[0], x[1]);
    if (is(2, {"int_eq", "bool2int"})) order(x[1], x[0]);
    if (is(2, {"set_in"})) among(x[0], x[1].items);
    if (is(2, {"array_int_maximum", "array_int_minimum"})) among(x[0], x[1].items);
    if (is(3, {"int_max", "int_min"})) among(x[2], x.first(2));
    if (is(3, {"array_int_element", "array_var_int_element"})) among(x[2], x[1].items);
    if (is(3, {"fzn_count_eq"})) confine(x[2], static_cast<double>(x[0].items.size()));
    if (is(2, {"int_abs"})) confine(x[0], size(x[1]));
    if (is(2, {"int_abs"})) confine(x[1], size(x[0]));
    if (is(3, {"int_div", "int_mod"})) confine(x[2], size(x[0]));
    if (is(3, {"int_plus"})) confine(x[2], size(x[0]) + size(x[1]));
    if (is(3, {"int_pow_fixed"}) && isConstant(x[1])) power(x[0], x[1].value, x[2]);
    if (!is(3, {"int_times"})) return;
    confine(x[2], size(x[0]) * size(x[1]));
    if (least(x[2]) > 0 || most(x[2]) < 0) {
      confine(x[0], size(x[2]));
      confine(x[1], size(x[2]));
    }
  }

 private:
  static constexpr double widestVariable = 4.6e18;

  static double real(std::int64_t bound) {
    const auto value = static_cast<double>(bound);
    return std::abs(bound) == infinity ? value * HUGE_VAL : value;
  }
  double least(const Term& x) const { return real(model_.minOf(x)); }
  double most(const Term& x) const { return real(model_.maxOf(x)); }
  double size(const Term& x) const { return std::max(-least(x), most(x)); }

  /// Notes that `sign * x <= bound`.
  void limit(const Term& x, int sign, double bound, double largest = 1e15) {
    if (x.kind != Term::Kind::variable || !(std::abs(bound) < largest)) return;
    std::int64_t& known = sign > 0 ? model_.variables[x.value].max : model_.variables[x.value].min;
    if (known != sign * infinity) return;
    known = sign * static_cast<std::int64_t>(std::ceil(bound));
    progressed_ = true;
  }

  void confine(const Term& x, double largest) {
    for (const int sign : {1, -1}) limit(x, sign, largest);
  }

  /// MiniZinc 2.6 leaves the result without bounds, and a cube soon passes what `limit` takes.
  void power(const Term& base, std::int64_t exponent, const Term& result) {
    if (exponent <= 0) return confine(result, 1);
    confine(base, std::pow(size(result), 1 / real(exponent)));
    constexpr double roundingRoom = 1 + 1e-12;
    const double bound = std::pow(size(base), real(exponent)) * roundingRoom;
    for (const int sign : {1, -1}) limit(result, sign, bound, widestVariable);
  }

  void order(const Term& low, const Term& high) {
    limit(low, 1, most(high));
    limit(high, -1, -least(low));
  }

  void among(const Term& x, std::span<const Term> options) {
    double top = -HUGE_VAL;
    double bottom = HUGE_VAL;
    for (const Term& option : options) {
      top = std::max(top, most(option));
      bottom = std::min(bottom, least(option));
    }
    limit(x, 1, top);
    limit(x, -1, -bottom);
  }

  /// A term is bounded above once all the others are bounded below.
  void atMost(std::span<const Term> weights, std::span<const Term> terms, const Term& total,
              int sign) {
    if (weights.size() != terms.size()) return;
    const auto weightOf = [&](std::size_t index) { return sign * real(weights[index].value); };
    const auto floorOf = [&](std::size_t index) {
      if (weightOf(index) == 0) return 0.0;
      return weightOf(index) * (weightOf(index) > 0 ? least(terms[index]) : most(terms[index]));
    };
    double room = sign > 0 ? most(total) : -least(total);
    double scale = std::abs(room);
    int unbounded = 0;
    std::vector<double> floors;
    for (std::size_t index = 0; index < terms.size(); ++index) floors.push_back(floorOf(index));
    for (const double floor : floors) {
      unbounded += std::isinf(floor) ? 1 : 0;
      room -= std::isinf(floor) ? 0 : floor;
      scale += std::isinf(floor) ? 0 : std::abs(floor);
    }
    for (std::size_t index = 0; index < terms.size() && scale < 1e15; ++index) {
      if (unbounded > (std::isinf(floors[index]) ? 1 : 0) || weightOf(index) == 0) continue;
      limit(terms[index], weightOf(index) > 0 ? 1 : -1,
            (room + (unbounded > 0 ? 0 : floors[index])) / std::abs(weightOf(index)));
    }
  }

  FlatModel& model_;
  bool progressed_ = false;
};

}  // namespace

void inferBounds(FlatModel& model) {
  constexpr int mostRounds = 8;
  const auto isOpen = [](const Variable& x) { return x.min == -infinity || x.max == infinity; };
  BoundsFinder finder(model);
  for (int round = 0; round < mostRounds && std::ranges::any_of(model.variables, isOpen); ++round) {
    for (const Constraint& constraint : model.constraints) finder.use(constraint);
    for (const Constraint& constraint : model.constraints | std::views::reverse)
      finder.use(constraint);
    if (!finder.progressed()) return;
  }
}

}  // namespace backtrack::flatzinc
