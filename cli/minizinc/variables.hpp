#pragma once

#include <backtrack/csp/model.hpp>
#include <unordered_map>

#include "term.hpp"

namespace backtrack::flatzinc {

struct Variable {
  csp::Var var;
  std::optional<csp::Condition> truth{};     ///< Of a Boolean.
  std::optional<csp::Condition> negation{};  ///< Once it has been needed.
  /// As the file states them, so they may pass the edge.
  std::int64_t min = 0;
  std::int64_t max = 1;
  std::uint32_t occurrences = 0;
  bool isIntroduced = false;
  bool isProjected = false;
};

/// The variables and constants of a csp::Model that terms stand for, while a file is read.
class Variables {
 public:
  explicit Variables(csp::Model& model) : model_(model) {}

  /// As Listener::addVariable.
  Term add(bool isBoolean, const std::optional<Term>& domain, bool isIntroduced);

  Variable& operator[](const Term& term) { return all_[term.value]; }
  const std::vector<Variable>& all() const { return all_; }

  std::int64_t minOf(const Term& term) const {
    return isConstant(term) ? term.value : all_[term.value].min;
  }
  std::int64_t maxOf(const Term& term) const {
    return isConstant(term) ? term.value : all_[term.value].max;
  }

  csp::Expr number(const Term& term);
  csp::Condition condition(const Term& term) const;
  csp::Condition negation(const Term& term);
  /// A constant gets a new one.
  csp::Var variable(const Term& term);

  /// That `x` is in a set, in a form that removes the other values.
  csp::Condition within(const csp::Expr& x, std::span<const Term> runs);

  /// Whether the file itself has a constant or a bound that is near the edge.
  bool hasNumberNearEdge() const { return hasNumberNearEdge_; }

  /// Notes that solutions which differ in this term are different.
  void project(const Term& term);
  /// Those that were noted, and the rest of the user's own.
  std::vector<csp::Var> projection() &&;

 private:
  csp::Var between(std::int64_t min, std::int64_t max);
  csp::Var among(std::span<const Term> runs);

  csp::Model& model_;
  std::vector<Variable> all_;
  std::unordered_map<std::int64_t, csp::Expr> constants_;
  std::vector<csp::Var> projection_;
  bool hasNumberNearEdge_ = false;
};

}  // namespace backtrack::flatzinc
