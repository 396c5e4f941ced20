#pragma once

#include <backtrack/cli/run.hpp>
#include <backtrack/csp.hpp>

#include "run/results.hpp"

namespace backtrack::cli::detail {

/// Passes scenes on to --trace and --tree.
struct Watching {
  void operator()(const Scene& scene) const { inspector->show(scene); }
  bool isCut() const { return inspector->trace == nullptr && inspector->tree == nullptr; }

  Inspector* inspector;
};

/// Run::solve. Each member that gives an `int` does a whole job, and gives the exit status.
class PuzzleJob {
 public:
  PuzzleJob(Run& run, Session& session, const csp::Puzzle& puzzle);

  int run();

 private:
  void refuseConflicts() const;
  bool needsPlainSearch() const;
  bool hasOnlyCells() const;
  void print(std::string& out, const csp::Solution& solution) const;
  std::string drawn(const csp::Known& known) const;
  OnProgress progress() const;
  /// Visits that many solutions at most, by learning.
  csp::Answer visit(std::uint64_t most, const std::function<bool(const csp::Solution&)>& take,
                    Threads threads);

  // In puzzle_job.cpp.
  int list();
  int optimize();
  int searchPlainly();

  // In counting.cpp.
  int count();
  int sample();
  csp::Model narrowedToCandidates(std::uint64_t decisions);

  // In questions.cpp.
  int answer();
  Result<std::optional<std::string>> candidates();
  Result<std::optional<std::string>> why();
  Result<std::optional<std::string>> hints(Results& results);

  Run& run_;
  Session& session_;
  CommonOptions& options_;
  const csp::Puzzle& puzzle_;
  csp::Model model_;  // with the clues
  std::vector<csp::Var> cells_;
  std::optional<Watching> watching_;
};

}  // namespace backtrack::cli::detail
