#include <array>
#include <backtrack/csp/fact.hpp>
#include <climits>
#include <ostream>

#include "statement/node.hpp"

namespace backtrack::csp {

using detail::Family;

Expr::Expr(const Fact& fact) : Expr(fact.operator Condition()) {}

Var Fact::variable() const {
  const auto family = Family::find(key_);
  if (!family) return {};
  const Family::Batch batch = family->batchOf(Family::placeIn(key_));
  return Var(detail::variableNode(family, Family::placeIn(key_), batch.min, batch.max));
}

Fact Fact::operator!() const {
  const core::Atom opposite = !core::Atom{0, relation_, core::clamped(value_)};
  return {key_, opposite.relation, opposite.value};
}

Fact::operator Condition() const {
  const Var x = variable();
  if (std::abs(core::clamped(value_)) > core::valueLimit) {
    // No variable reaches such a value, and no expression may hold it.
    return core::holdsThroughout({0, relation_, value_}, 0, 0) ? x == x : x != x;
  }
  switch (relation_) {
    case Relation::equal: return x == value_;
    case Relation::notEqual: return x != value_;
    case Relation::atMost: return x <= value_;
    case Relation::atLeast: break;
  }
  return x >= value_;
}

Domain narrowed(const Domain& values, const Fact& fact) {
  const auto without = [](const Domain& from, std::int64_t first, std::int64_t last) {
    first = std::max<std::int64_t>(first, INT_MIN);
    last = std::min<std::int64_t>(last, INT_MAX);
    return first > last ? from : from.without(static_cast<int>(first), static_cast<int>(last));
  };
  const std::int64_t value = core::clamped(fact.value());
  if (fact.relation() == Relation::notEqual) return without(values, value, value);
  const Domain above =
      fact.relation() == Relation::atMost ? values : without(values, INT_MIN, value - 1);
  return fact.relation() == Relation::atLeast ? above : without(above, value + 1, INT_MAX);
}

std::ostream& operator<<(std::ostream& out, const Fact& fact) {
  constexpr std::array symbols{" = ", " ≠ ", " ≤ ", " ≥ "};
  const auto family = Family::find(fact.key());
  const core::Index place = Family::placeIn(fact.key());
  return out << (family ? family->nameOf(place) : "x" + std::to_string(place))
             << symbols[static_cast<core::Index>(fact.relation())] << fact.value();
}

}  // namespace backtrack::csp
