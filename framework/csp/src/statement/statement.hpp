#pragma once

#include <backtrack/csp/core/reader.hpp>
#include <backtrack/csp/core/value_set.hpp>
#include <backtrack/csp/known.hpp>
#include <backtrack/csp/solution.hpp>
#include <map>
#include <set>
#include <string>

#include "statement/node.hpp"

namespace backtrack::csp::detail {

/// All that a user has told a Model.
struct Statement {
  Value size() const { return std::ssize(domains); }

  /// The store's number for a user's variable. Throws if it is not of this model.
  VarId idOf(const Var& variable) const;

  /// Throws for a node that may be required outright at best.
  void checkNested(const Node& node) const;

  /// The store's form of a fact, and back.
  Atom atomOf(const Fact& fact) const;
  Fact factOf(const Atom& atom) const {
    return {family->keyOf(atom.var - 1), atom.relation, atom.value};
  }

  std::string nameOf(VarId x) const { return family->nameOf(x - 1); }
  /// The name of a constraint, or else its formula, cut short.
  std::string textOf(Index constraint) const;
  std::string formulaOf(const Node& node) const;

  std::shared_ptr<Family> family = Family::make();
  std::vector<ValueSet> domains;  // the store numbers these from 1
  std::vector<NodePtr> constraints;
  NodePtr objective;
  bool maximizes = false;
  std::map<std::size_t, std::string> constraintNames;
  Draw draw;
  std::map<VarId, Location> locations;  // in the drawing
  std::vector<std::string> valueNames;
};

void addVariablesOf(const Node& root, std::set<VarId>& variables);

/// Throws std::overflow_error unless the values fit in an int.
Domain publicDomain(const ValueSet& values);

/// Throws unless the node is sound, and of a model of this family with that many variables.
void check(const Node& node, const Family* family, std::size_t variables);

class SolutionWriter {
 public:
  static Solution blank(const Statement& statement) {
    Solution solution;
    solution.family_ = statement.family;
    solution.values_.resize(statement.domains.size());
    return solution;
  }

  /// `valueOf` takes a variable's place.
  template <std::invocable<Index> ValueOf>
  static void fill(Solution& solution, ValueOf valueOf) {
    solution.large_.clear();
    for (Index place = 0; place < solution.values_.size(); ++place) {
      const Value value = valueOf(place);
      solution.values_[place] = static_cast<int>(value);
      if (!std::in_range<int>(value)) [[unlikely]]
        solution.large_.emplace_back(place, value);
    }
  }
};

}  // namespace backtrack::csp::detail
