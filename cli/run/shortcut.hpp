#pragma once

// A count by a formula or a table, in place of a search that visits each solution.

#include <thread>

#include "io/checkpoint_file.hpp"
#include "results.hpp"

namespace backtrack::cli::detail {

/// The option that needs the search itself, such as "--shard", or nothing.
std::string optionAgainstShortcut(const CommonOptions& options);

/// Prints a count of any size, within --limit, and gives the exit status.
int finishCount(Session& session, Results& results, const Result<std::string>& result);

/// Answers a count from the program's shortcut, or from the checkpoint in which an earlier run
/// left that answer. Gives the exit status, or nothing if the search must go ahead.
std::optional<int> takeShortcut(Session& session, const Snapshot& start,
                                std::optional<CheckpointFile>& checkpoint);

/// What to say of a search that gives up the shortcut, or nothing.
std::string whyNoShortcut(const Session& session, bool resumes);

/// Says that a search gave up a quicker method, once that matters: after a second, or if a limit
/// stops it sooner.
class SlowNotice {
 public:
  SlowNotice(Session& session, std::string text);

  void searchEnded(Status status);

 private:
  Session& session_;
  std::string text_;  // empty if there is nothing to say, or it is said
  JoiningThread timer_;
};

}  // namespace backtrack::cli::detail
