#pragma once

#include "variables.hpp"

namespace backtrack::flatzinc {

/// The arguments of one constraint, by position. Each member refuses one of the wrong type.
class Arguments {
 public:
  Arguments(const Constraint& constraint, const FlatModel& flat, Variables& variables,
            csp::Model& model)
      : constraint_(constraint), flat_(flat), variables_(variables), model_(model) {}

  Constraint::Consistency consistency() const { return constraint_.consistency; }
  const FlatModel& flat() const { return flat_; }

  const Term& scalar(std::size_t place) const {
    return checked(place, at(place), Term::Kind::variable, "an integer or a Boolean");
  }
  csp::Expr number(std::size_t place) const { return variables_.number(scalar(place)); }
  std::int64_t integer(std::size_t place) const {
    return checked(place, at(place), Term::Kind::integer, "a constant").value;
  }
  csp::Condition condition(std::size_t place) const { return conditionOf(place, scalar(place)); }

  std::span<const Term> set(std::size_t place) const {
    if (at(place).kind != Term::Kind::set) refuse(place, "a constant set");
    return at(place).items;
  }

  std::span<const Term> array(std::size_t place) const {
    if (at(place).kind != Term::Kind::array) refuse(place, "an array");
    for (const Term& item : at(place).items)
      checked(place, item, Term::Kind::variable, "an array of integers or Booleans");
    return at(place).items;
  }

  /// Each less the offset.
  std::vector<csp::Expr> numbers(std::size_t place, std::int64_t offset = 0) const {
    return each(place, [&](const Term& item) {
      return offset == 0 ? variables_.number(item) : variables_.number(item) - offset;
    });
  }

  std::vector<std::int64_t> integers(std::size_t place) const {
    return each(place, [&](const Term& item) {
      return checked(place, item, Term::Kind::integer, "an array of constants").value;
    });
  }

  std::vector<csp::Condition> conditions(std::size_t place) const {
    return each(place, [&](const Term& item) { return conditionOf(place, item); });
  }

  std::vector<csp::Var> variables(std::size_t place) const {
    return each(place, [&](const Term& item) {
      const auto parts = variables_.parts(item);
      if (parts.size() > 1) refuse(place, "within 32 bits");
      return parts.empty() ? model_.var(item.value, item.value) : parts[0];
    });
  }

  int narrowed(std::size_t place, std::int64_t value) const {
    if (!std::in_range<int>(value)) refuse(place, "within 32 bits");
    return static_cast<int>(value);
  }

  [[noreturn]] void refuse(std::size_t place, std::string_view wanted) const {
    throw Error(constraint_.line,
                concat("argument ", place + 1, " of ", constraint_.name, " must be ", wanted));
  }

 private:
  const Term& at(std::size_t place) const { return constraint_.arguments[place]; }

  const Term& checked(std::size_t place, const Term& term, Term::Kind widest,
                      std::string_view wanted) const {
    if (term.kind > widest) refuse(place, wanted);
    return term;
  }

  csp::Condition conditionOf(std::size_t place, const Term& term) const {
    if (!term.isBoolean) refuse(place, "Boolean");
    return variables_.condition(term);
  }

  template <std::invocable<const Term&> Convert>
  std::vector<std::invoke_result_t<Convert, const Term&>> each(std::size_t place,
                                                               Convert convert) const {
    const auto converted = array(place) | std::views::transform(convert);
    return {converted.begin(), converted.end()};
  }

  const Constraint& constraint_;
  const FlatModel& flat_;
  Variables& variables_;
  csp::Model& model_;
};

}  // namespace backtrack::flatzinc
