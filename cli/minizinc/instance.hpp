#pragma once

#include <backtrack/csp/model.hpp>

#include "variables.hpp"

namespace backtrack::flatzinc {

/// A FlatZinc file, ready to be solved.
class Instance {
 public:
  /// The text must outlive it. Throws Error.
  explicit Instance(std::string_view text);
  Instance(const Instance&) = delete;

  const csp::Model& model() const { return model_; }
  FlatModel::Goal goal() const { return flat_.goal; }
  /// Nothing, if no annotation says how to search.
  const std::optional<csp::Strategy>& strategy() const { return strategy_; }
  /// Those in which two solutions must differ: the user's, and not MiniZinc's helpers.
  const std::vector<csp::Var>& projection() const { return projection_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// Whether a search that ran to its end has proved anything. It has not, where we made up a bound
  /// for a bare `var int`.
  bool isConclusive(bool foundSolution) const;

  /// In FlatZinc's format, without the line that ends a solution.
  void append(std::string& out, const csp::Solution& solution) const;

 private:
  void follow(const Term& annotation, std::vector<csp::Phase>& phases);
  void chooseStrategy();
  void chooseProjection();

  FlatModel flat_;
  csp::Model model_;
  Variables variables_;
  std::optional<csp::Strategy> strategy_;
  std::vector<csp::Var> projection_;
  std::vector<std::string> warnings_;
};

}  // namespace backtrack::flatzinc
