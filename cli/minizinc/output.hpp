#pragma once

#include "variables.hpp"

namespace backtrack::flatzinc {

/// How a solution is printed: text, with gaps for the values of variables.
class Output {
 public:
  /// As Listener::addOutput.
  void add(std::string_view name, const Term& value, std::span<const Term> indexSets,
           Variables& variables);

  /// In FlatZinc's format, without the line that ends a solution.
  void append(std::string& out, const csp::Solution& solution) const;

 private:
  struct Gap {
    std::size_t place;  // in the text
    csp::Expr variable;
    bool isBoolean;
  };

  std::string text_;
  std::vector<Gap> gaps_;
};

}  // namespace backtrack::flatzinc
