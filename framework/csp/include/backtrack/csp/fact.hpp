#pragma once

#include <backtrack/csp/domain.hpp>
#include <backtrack/csp/expression.hpp>
#include <backtrack/csp/relation.hpp>
#include <cstdint>
#include <iosfwd>

namespace backtrack::csp {

/// A variable, a relation and a value, such as x ≥ 3. It is three plain numbers.
class Fact {
 public:
  Fact() = default;
  /// The key is that of a Var.
  Fact(std::uint64_t key, Relation relation, std::int64_t value)
      : key_(key), value_(value), relation_(relation) {}

  /// A placeholder, once nothing is left of the variable's model.
  Var variable() const;
  std::uint64_t key() const { return key_; }
  Relation relation() const { return relation_; }
  std::int64_t value() const { return value_; }

  Fact operator!() const;
  operator Condition() const;
  bool operator==(const Fact&) const = default;

 private:
  std::uint64_t key_ = 0;
  std::int64_t value_ = 0;
  Relation relation_ = Relation::equal;
};

/// With the variable's name, as in `x ≥ 3`.
std::ostream& operator<<(std::ostream& out, const Fact& fact);

/// The values among these that make the fact true.
Domain narrowed(const Domain& values, const Fact& fact);

inline Fact equalTo(const Var& x, std::int64_t value) { return {x.key(), Relation::equal, value}; }
inline Fact notEqualTo(const Var& x, std::int64_t value) {
  return {x.key(), Relation::notEqual, value};
}
inline Fact atLeast(const Var& x, std::int64_t value) {
  return {x.key(), Relation::atLeast, value};
}
inline Fact atMost(const Var& x, std::int64_t value) { return {x.key(), Relation::atMost, value}; }

}  // namespace backtrack::csp
