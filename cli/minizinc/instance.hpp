#pragma once

#include <backtrack/csp/model.hpp>
#include <backtrack/limits.hpp>

#include "annotations.hpp"
#include "output.hpp"
#include "reader.hpp"

namespace backtrack::flatzinc {

/// A FlatZinc file, ready to be solved. It keeps neither the file's text nor its names.
class Instance {
 public:
  /// Throws Error.
  explicit Instance(Source source);

  const csp::Model& model() const { return model_; }
  Goal goal() const { return goal_; }
  /// Nothing, if no annotation says how to search.
  const std::optional<csp::Strategy>& strategy() const { return plan_.strategy; }
  const csp::WarmStart& warmStart() const { return plan_.warmStart; }
  const csp::Restarts& restarts() const { return plan_.restarts; }
  /// The variables of `relax_and_reconstruct`, or else the annotated ones, or else the projection.
  const csp::Neighbourhood& neighbourhood() const { return plan_.neighbourhood; }
  /// Whether the model has `relax_and_reconstruct`.
  bool asksForNeighbourhoods() const { return plan_.asksForNeighbourhoods; }
  /// Those in which two solutions must differ: the user's, and not MiniZinc's helpers.
  const std::vector<csp::Var>& projection() const { return projection_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// Whether we made up a bound for any variable.
  bool hasClipped() const { return !clippedAbove_.empty() || !clippedBelow_.empty(); }
  /// Whether a variable is near a bound that we made up, so that it might have gone further.
  bool isNearEdge(const csp::Solution& solution) const;
  /// Whether a search that ran to its end has proved anything, as far as can be shown within the
  /// limits. It takes the best objective, and whether that solution, or any that was listed, is
  /// near the edge.
  bool isConclusive(std::optional<std::int64_t> objective, bool foundNearEdge,
                    const Limits& limits) const;

  void append(std::string& out, const csp::Solution& solution) const {
    output_.append(out, solution);
  }

 private:
  class Loader;

  bool isReachedAwayFromEdge(std::int64_t objective, const Limits& limits) const;

  csp::Model model_;
  Goal goal_ = Goal::satisfy;
  csp::Expr objective_;
  SearchPlan plan_;
  std::vector<csp::Var> projection_;
  Output output_;
  std::vector<std::string> warnings_;

  // The variables whose bounds we made up.
  std::vector<csp::Expr> clippedAbove_;
  std::vector<csp::Expr> clippedBelow_;
  std::optional<csp::Model> overflowing_;  // its solutions stand for those beyond the edge
  bool hasNumberNearEdge_ = false;
};

}  // namespace backtrack::flatzinc
