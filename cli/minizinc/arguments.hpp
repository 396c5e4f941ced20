#pragma once

#include <algorithm>

#include "variables.hpp"

namespace backtrack::flatzinc {

/// The arguments of one constraint, by position. Each member refuses one of the wrong type.
class Arguments {
 public:
  Arguments(const Constraint& constraint, Variables& variables)
      : constraint_(constraint), variables_(variables) {}

  Constraint::Consistency consistency() const { return constraint_.consistency; }
  Variables& known() const { return variables_; }

  const Term& scalar(std::size_t place) const {
    return checked(place, at(place), Term::Kind::variable, "an integer or a Boolean");
  }
  csp::Expr number(std::size_t place) const { return variables_.number(scalar(place)); }
  std::int64_t integer(std::size_t place) const {
    return checked(place, at(place), Term::Kind::integer, "a constant").value;
  }
  csp::Condition condition(std::size_t place) const {
    if (!scalar(place).isBoolean) refuse(place, "Boolean");
    return variables_.condition(at(place));
  }

  std::span<const Term> set(std::size_t place) const {
    if (at(place).kind != Term::Kind::set) refuse(place, "a constant set");
    return at(place).items();
  }

  std::span<const Term> array(std::size_t place) const {
    if (at(place).kind != Term::Kind::array) refuse(place, "an array");
    for (const Term& item : at(place).items())
      checked(place, item, Term::Kind::variable, "an array of integers or Booleans");
    return at(place).items();
  }

  /// Each less the offset.
  std::vector<csp::Expr> numbers(std::size_t place, std::int64_t offset = 0) const {
    return each(array(place), [&](const Term& item) {
      return offset == 0 ? variables_.number(item) : variables_.number(item) - offset;
    });
  }

  std::span<const Term> constants(std::size_t place) const {
    if (!std::ranges::all_of(array(place), isConstant)) refuse(place, "an array of constants");
    return at(place).items();
  }

  std::span<const Term> booleans(std::size_t place) const {
    if (!std::ranges::all_of(array(place), &Term::isBoolean)) refuse(place, "Boolean");
    return at(place).items();
  }

  std::vector<std::int64_t> integers(std::size_t place) const {
    return each(constants(place), [](const Term& item) { return item.value; });
  }

  std::vector<csp::Condition> conditions(std::size_t place) const {
    return each(booleans(place), [&](const Term& item) { return variables_.condition(item); });
  }

  std::vector<csp::Var> variables(std::size_t place) const {
    return each(array(place), [&](const Term& item) { return variables_.variable(item); });
  }

  /// Refuses any of the other arrays whose length is not that of the one at `place`.
  void checkAsLong(std::size_t place, std::initializer_list<std::size_t> others) const {
    for (const std::size_t other : others) {
      if (array(other).size() != array(place).size())
        refuse(other, concat("as long as argument ", place + 1));
    }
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

  template <std::invocable<const Term&> Convert>
  static std::vector<std::invoke_result_t<Convert, const Term&>> each(std::span<const Term> items,
                                                                      Convert convert) {
    std::vector<std::invoke_result_t<Convert, const Term&>> converted;
    converted.reserve(items.size());
    for (const Term& item : items) converted.push_back(convert(item));
    return converted;
  }

  const Constraint& constraint_;
  Variables& variables_;
};

}  // namespace backtrack::flatzinc
