#pragma once

// What a puzzle's setter asks: what is still open, why there is no solution, which clues can go,
// and what comes next. All of them ignore the objective.
//
// The status `exhausted` says that an answer is complete. At a limit it is the best so far: still
// true, but perhaps not minimal. The nodes in Limits are decisions, over all the searches.

#include <backtrack/csp/model.hpp>
#include <backtrack/csp/options.hpp>
#include <backtrack/solution_view.hpp>
#include <memory>

namespace backtrack::csp {

template <class T>
concept QuestionOption = detail::timesGiven<T, Limits, StopToken, Seed> == 1;

/// Places in a list of rules or of clues, in rising order.
using Indices = std::vector<std::size_t>;

/// One step of a solution. The fact follows from the rules and the causes, with no rule to spare.
struct Deduction {
  Fact fact;
  Indices rules{};             ///< Calls of `require`, from 0.
  std::vector<Fact> causes{};  ///< The facts of earlier steps.
};

namespace detail {

Result<std::vector<Domain>> findCandidates(const Model& model, const std::vector<Var>& cells,
                                           const Question& question);
Result<std::optional<Indices>> findConflict(const Model& model, const std::vector<Condition>& clues,
                                            const Question& question);
Result<std::optional<Indices>> findMinimalClues(const Model& model, const std::vector<Var>& cells,
                                                const std::vector<Condition>& clues,
                                                const Question& question);

/// The source of the range that `deductions` gives.
class Deducing {
 public:
  using Value = Deduction;

  Deducing(const Model& model, const std::vector<Var>& cells, const Question& question);
  ~Deducing();

  const Deduction* next();
  Status status() const;
  Stats stats() const;

 private:
  class Player;
  std::unique_ptr<Player> player_;
};

}  // namespace detail

/// For each cell, just the values that some solution has. At a limit it may have more.
template <QuestionOption... Options>
Result<std::vector<Domain>> candidates(const Model& model, const List<Var>& cells,
                                       const Options&... options) {
  return detail::findCandidates(model, cells.items(), detail::Question(options...));
}

/// Clues that cannot hold together with the model, and none of which can be spared. It has no value
/// if there is a solution.
template <QuestionOption... Options>
Result<std::optional<Indices>> conflict(const Model& model, const List<Condition>& clues,
                                        const Options&... options) {
  return detail::findConflict(model, clues.items(), detail::Question(options...));
}

/// The same among the model's own rules.
template <QuestionOption... Options>
Result<std::optional<Indices>> conflict(const Model& model, const Options&... options) {
  return conflict(model.withoutRules(), model.rules(), options...);
}

/// Clues that still leave one way to fill the cells, and none of which can be spared. It has no
/// value unless all the clues leave exactly one. The seed chooses among such sets.
template <QuestionOption... Options>
Result<std::optional<Indices>> minimalClues(const Model& model, const List<Var>& cells,
                                            const List<Condition>& clues,
                                            const Options&... options) {
  return detail::findMinimalClues(model, cells.items(), clues.items(),
                                  detail::Question(options...));
}

/// A lazy range of steps that narrow the cells down to their candidates. Those that need fewer
/// rules come first. It is empty if there is no solution. `solutions` in Limits and Stats counts
/// steps.
template <QuestionOption... Options>
SolutionView<detail::Deducing> deductions(const Model& model, const List<Var>& cells,
                                          const Options&... options) {
  return SolutionView<detail::Deducing>(std::in_place, model, cells.items(),
                                        detail::Question(options...));
}

}  // namespace backtrack::csp
