#pragma once

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/observers/level_stats.hpp>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "cluster.hpp"
#include "common_options.hpp"
#include "console.hpp"
#include "errors.hpp"
#include "input.hpp"
#include "signals.hpp"

namespace backtrack::cli::detail {

/// How a search ended.
struct Outcome {
  Status status = Status::unfinished;
  Stats stats{};
  LevelStats levels{};
  std::string bigCount{};  // stands in for the number of solutions where a formula gave it
};

/// What the parts of the driver, and the shipped commands, share during one invocation.
class Session {
 public:
  explicit Session(const CommandSpec& command);

  const CommandSpec& spec;
  Signals signals;
  Console console;
  std::unique_ptr<Cluster> cluster;  // null outside MPI
  CommonOptions options;
  std::set<std::string> givenOptions;

  // A command may set these before it searches.
  std::string title;
  Identity identity;
  std::string hintWhenStuck;
  std::string printedWhenNone;
  std::function<std::string(std::uint64_t count)> verdict;  // printed in place of a count
  bool honoursThreads = false;
  bool honoursSeed = false;

  bool given(const std::string& option) const { return givenOptions.contains(option); }
  bool isFollower() const { return cluster && !cluster->isLeader(); }

  /// Fails if any of the options was given, since they "cannot be used with `what`".
  void refuse(std::initializer_list<const char*> names, const std::string& what) const;
  /// Refuses all that needs paths which name the same node in every run.
  void refuseScheduling(const std::string& what) const;
  /// The same, and all that follows one search step by step.
  void refuseWholeSearchOptions(const std::string& what) const;
  /// Refuses what the common options cannot do together.
  void checkOptions() const;

  Seconds elapsed() const { return Clock::now() - start_; }
  Limits limits() const;
  std::size_t threads() const;

  /// A file, or `-` for standard input.
  std::unique_ptr<Input> open(const std::string& path) const;
  /// Fails if the command would write over this input.
  void protect(const File& input) const;

  /// Prints the statistics and why the search stopped early, and gives the exit status.
  int conclude(const Outcome& outcome, bool solutionsWanted);
  /// Writes the whole of a command's output.
  void print(std::string_view text);

 private:
  Clock::time_point start_ = Clock::now();
};

/// Lists or counts a job's solutions as the options say, and gives the exit status.
int execute(Session& session, const Job& job);

}  // namespace backtrack::cli::detail
