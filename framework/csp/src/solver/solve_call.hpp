#pragma once

#include <backtrack/optimize.hpp>

#include "show/commentator.hpp"
#include "solver/learner.hpp"
#include "solver/listing.hpp"

namespace backtrack::csp::detail {

/// One question, from its translation to its last solution, within its limits.
class SolveCall {
 public:
  /// It makes the learner if there is none, and drops it if a limit or an exception leaves it half
  /// changed.
  SolveCall(const Statement& statement, const Question& question, std::optional<Learner>& learner,
            bool isLast);

  /// Null at the end.
  const Scored<Solution, std::int64_t>* next();
  /// Runs to the end.
  Answer answer();

  Status status() const { return status_; }
  SolverStats stats() const;

 private:
  Search::Verdict advance();
  void report(bool isLast);

  std::optional<Learner>& learner_;
  // Only an observer needs these.
  std::unique_ptr<Glossary> glossary_;
  std::unique_ptr<Commentator> commentator_;
  // It has one of these.
  std::optional<Portfolio> portfolio_;
  std::optional<Listing> listing_;
  Limits limits_;                     // with the time that the translation has left
  std::optional<Deadline> deadline_;  // from the first step on
  OnProgress onProgress_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
  Seconds reportedAt_{};
  Budget budget_;
  std::uint64_t mostSolutions_;
  bool hasObjective_;
  std::int64_t sign_;  // the learner only minimises
  Value bound_ = 0;    // likewise
  Scored<Solution, std::int64_t> found_;
  Status status_ = Status::unfinished;
};

}  // namespace backtrack::csp::detail
