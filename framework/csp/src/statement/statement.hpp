#pragma once

#include <backtrack/csp/core/reader.hpp>
#include <backtrack/csp/core/value_set.hpp>
#include <backtrack/csp/solution.hpp>
#include <map>
#include <string>

#include "statement/node.hpp"

namespace backtrack::csp::detail {

/// All that a user has told a Model.
struct Statement {
  /// The name of one variable, or of several that were made together.
  struct Label {
    std::string name;
    std::size_t count = 1;
    bool indexed = false;
  };

  Value size() const { return std::ssize(domains); }

  /// The store's number for a user's variable. Throws if it is not of this model.
  VarId idOf(const Var& variable) const;

  std::string nameOf(VarId x) const;
  /// The name of a constraint, or else its formula, cut short.
  std::string textOf(Index constraint) const;

  std::shared_ptr<const Family> family = std::make_shared<const Family>();
  std::vector<ValueSet> domains;  // the store numbers these from 1
  std::vector<NodePtr> constraints;
  NodePtr objective;
  bool maximizes = false;
  std::map<std::size_t, Label> labels;  // by the place of the first variable
  std::map<std::size_t, std::string> constraintNames;
};

class SolutionWriter {
 public:
  static Solution blank(const Statement& statement) {
    Solution solution;
    solution.family_ = statement.family;
    solution.values_.resize(statement.domains.size());
    return solution;
  }

  static void fill(Solution& solution, const Store& domains) {
    VarId x = zero;
    for (int& value : solution.values_) value = static_cast<int>(domains.minOf(++x));
  }
};

}  // namespace backtrack::csp::detail
