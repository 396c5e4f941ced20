#pragma once

#include <backtrack/cli/checkpoint.hpp>
#include <optional>

#include "cluster.hpp"
#include "inspection.hpp"
#include "io/command_files.hpp"
#include "io/console.hpp"
#include "options/table.hpp"

namespace backtrack::cli::detail {

/// What the parts of the driver share during one invocation.
class Session {
 public:
  explicit Session(const CommandSpec& command)
      : spec(command), console(command.name), table(command, options) {}

  const CommandSpec& spec;
  Console console;
  CommonOptions options;
  OptionTable table;
  std::optional<Watchdog> watchdog;  // once the options are known
  std::unique_ptr<Cluster> cluster;  // null outside MPI
  Inspection inspection{*this};

  Uses asked = Uses::nothing;  // the members of Run that the program has called
  std::string title;
  Identity identity;
  std::function<void(const Progress&)> onProgress;
  std::string shortcutName;
  std::function<Result<std::string>()> shortcut;
  Result<std::uint64_t> result;

  std::weak_ptr<InputFile> input;  // the one opened last
  std::size_t inputsOpened = 0;
  std::size_t inputsExpected = 0;

  bool isFollower() const { return cluster && !cluster->isLeader(); }
  void ask(Uses member) { asked = asked | member; }
  /// Refuses the options that neither this job nor the program honours.
  void beginJob(Uses job, const std::string& what);
  void endJob();
  /// The program has asked for the limits, to keep a search of its own within them.
  void lendLimits();

  Limits limits() const;
  std::size_t threads() const;
  /// A file, or `-` for standard input.
  std::shared_ptr<InputFile> open(const std::string& path);
  void showProgress(const Progress& progress);

 private:
  bool isSearching() const { return job_ != Uses::nothing && job_ != Uses::print; }
  void setPatience();

  Uses job_ = Uses::nothing;
  std::atomic<bool> limitsLent_ = false;
};

}  // namespace backtrack::cli::detail
