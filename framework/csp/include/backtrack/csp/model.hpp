#pragma once

#include <backtrack/csp/expression.hpp>
#include <backtrack/csp/known.hpp>
#include <backtrack/csp/problem.hpp>
#include <backtrack/csp/strategy.hpp>
#include <backtrack/problem.hpp>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace backtrack::csp {

/// Variables, constraints and perhaps an objective. A copy knows the variables made before it.
/// A call that throws leaves the model as it was.
class Model {
 public:
  Model();
  Model(const Model& other);
  Model(Model&& other) noexcept;
  Model& operator=(Model other) noexcept;
  ~Model();

  /// The bounds must fit in an `int`. The name is for traces and the page.
  Var var(std::int64_t least, std::int64_t most, std::string name = {});
  Var var(std::vector<int> values, std::string name = {});
  /// Named `name[0]`, `name[1]` and so on.
  std::vector<Var> vars(std::int64_t count, std::int64_t least, std::int64_t most,
                        const std::string& name = {});
  /// For bounds up to 9.2e18 in size. `solution[Expr(x)]` gives a value that does not fit in an
  /// int.
  Var wideVar(std::int64_t least, std::int64_t most, std::string name = {});
  Bool boolean(std::string name = {});
  std::vector<Bool> booleans(std::int64_t count, const std::string& name = {});

  /// Throws std::overflow_error where the arithmetic could overflow, and std::invalid_argument for
  /// any other fault. Traces and the page show the name in place of the formula.
  void require(const Condition& condition, std::string name = {});

  /// For `solve` and `improving`. Each replaces the objective, and throws as `require` does.
  void minimize(const Expr& objective);
  void maximize(const Expr& objective);

  /// The tree of all solutions, whatever the objective.
  Problem problem(const Strategy& strategy = {}) const;

  /// The page and the driver show this in place of a table of the variables.
  void drawAs(Draw draw);
  const Draw& drawing() const;
  /// The page lights up these cells and lines of the drawing when it speaks of the variable.
  void locate(const Var& variable, std::vector<std::size_t> cells,
              std::vector<Picture::Line> lines = {});
  /// Traces and the page use these words for the values from 0, such as "off" and "on".
  void nameValues(std::vector<std::string> names);

  /// In the order in which they were made.
  std::vector<Var> variables() const;
  /// Those that a condition mentions, in the same order.
  std::vector<Var> variablesOf(const Condition& condition) const;
  std::string nameOf(const Var& variable) const;
  /// The values that it was made with. Throws std::overflow_error unless they fit in an int.
  Domain domainOf(const Var& variable) const;

  /// What each call of `require` was given, in order.
  std::vector<Condition> rules() const;
  /// The name of the rule at this index, or else its formula, cut short.
  std::string nameOfRule(std::size_t index) const;
  /// The same variables and drawing, with no rule and no objective.
  Model withoutRules() const;
  bool hasObjective() const;
  /// The same variables, rules and drawing.
  Model withoutObjective() const;

  friend const detail::Statement& statementOf(const Model& model) { return *model.statement_; }

 private:
  std::unique_ptr<detail::Statement> statement_;
};

}  // namespace backtrack::csp

// A Model is no Problem. These say so in a line, where the concepts would fill a screen.
namespace backtrack {

template <std::same_as<csp::Model> Model, class... Rest>
auto count(const Model& /*model*/, Rest&&... /*rest*/) {
  static_assert(Problem<Model>, "call count(model.problem())");
}
template <std::same_as<csp::Model> Model, class... Rest>
auto first(const Model& /*model*/, Rest&&... /*rest*/) {
  static_assert(Problem<Model>, "call first(model.problem())");
}
template <std::same_as<csp::Model> Model, class... Rest>
auto solutions(const Model& /*model*/, Rest&&... /*rest*/) {
  static_assert(Problem<Model>, "call solutions(model.problem())");
}

}  // namespace backtrack
