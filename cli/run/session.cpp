#include "session.hpp"

#include <fcntl.h>

#include <filesystem>

#include "listing.hpp"

namespace backtrack::cli::detail {
namespace {

std::string statsText(const Outcome& outcome, Seconds elapsed) {
  const auto solutions =
      outcome.bigCount.empty() ? std::to_string(outcome.stats.solutions) : outcome.bigCount;
  std::string text = concat("nodes: ", outcome.stats.nodes, "\ntests: ", outcome.stats.tests,
                            "\nsolutions: ", solutions, "\nstatus: ", toString(outcome.status),
                            "\nseconds: ", std::to_string(elapsed.count()), "\n");
  const auto& levels = outcome.levels.levels();
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    text += concat("nodes at level ", depth, ": ", levels[depth].nodes, "\n");
  }
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    text += concat("dead ends at level ", depth, ": ", levels[depth].deadEnds, "\n");
  }
  return text;
}

bool nameOneFile(const std::optional<std::string>& one, const std::optional<std::string>& other) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  return one && other &&
         (fs::equivalent(*one, *other, ignored) ||
          fs::weakly_canonical(fs::absolute(*one), ignored) ==
              fs::weakly_canonical(fs::absolute(*other), ignored));
}

}  // namespace

std::unique_ptr<Cluster> (*joinCluster)() = nullptr;

Session::Session(const CommandSpec& command) : spec(command), console(command.name) {
  if (joinCluster != nullptr) cluster = joinCluster();
  if (isFollower()) console.silence();
}

void Session::refuse(std::initializer_list<const char*> names, const std::string& what) const {
  for (const char* name : names) {
    if (given(name)) fail("--", name, " cannot be used with ", what);
  }
}

void Session::refuseScheduling(const std::string& what) const {
  refuse({"checkpoint", "shard", "estimate"}, what);
  if (cluster) fail("MPI cannot be used with ", what);
}

void Session::refuseWholeSearchOptions(const std::string& what) const {
  refuseScheduling(what);
  refuse({"trace", "tree"}, what);
}

void Session::checkOptions() const {
  if (given("checkpoint-interval") && !options.checkpoint)
    fail("--checkpoint-interval needs --checkpoint");
  if (given("tree-limit") && !options.tree) fail("--tree-limit needs --tree");
  for (const auto& path : {options.output, options.checkpoint, options.tree}) {
    if (path && path->empty()) fail("a file's name cannot be empty");
  }
  if (options.checkpoint == "-") fail("--checkpoint needs a file");
  if (nameOneFile(options.output, options.checkpoint) ||
      (options.checkpoint && nameOneFile(options.output, *options.checkpoint + ".saving")) ||
      nameOneFile(options.output, options.tree)) {
    fail("--output needs a file of its own");
  }
  if (options.count && given("format") && options.format != "line" && options.format != "json") {
    fail("--format ", options.format, " cannot be used with --count");
  }
  if (options.format == "svg") refuse({"checkpoint"}, "--format svg");

  if (options.estimate) {
    refuse({"limit", "max-nodes", "format", "stats", "checkpoint", "shard", "trace", "tree"},
           "--estimate");
  }
  if (options.stepwise()) refuse({"checkpoint", "shard"}, "--trace or --tree");
  if (options.stepwise() || options.estimate) {
    if (options.threads > 1U) fail("--trace, --tree and --estimate need one thread");
    if (cluster) fail("MPI cannot be used with --trace, --tree or --estimate");
  }
  if (cluster && options.threads > 1U) fail("under MPI each process has one thread; start more");
}

Limits Session::limits() const {
  return {.solutions = options.limit.value_or(unlimited),
          .nodes = options.maxNodes.value_or(unlimited),
          .time = options.timeout ? Seconds(*options.timeout) - elapsed() : Seconds::max(),
          .stop = signals.token()};
}

std::size_t Session::threads() const {
  const bool alone = options.stats || options.maxNodes || options.stepwise() || !spec.allCores;
  return options.threads.value_or(alone ? 1 : coreCount());
}

void Session::protect(const File& input) const {
  for (const auto& written : {options.output, options.tree}) {
    if (written && input.isRegular() && input.isAt(*written)) {
      fail(*written, " is an input, and would be overwritten");
    }
  }
}

std::unique_ptr<Input> Session::open(const std::string& path) const {
  if (isFollower()) return std::make_unique<Input>(path, cluster->receiveInput());
  // Without O_NONBLOCK, opening a named pipe would wait past any timeout.
  File file = path == "-" ? File::standardInput() : File(path, O_RDONLY | O_NONBLOCK);
  protect(file);
  auto input = std::make_unique<Input>(std::move(file), limits());
  if (!cluster) return input;
  std::string text = input->readAll();
  cluster->sendInput(text);
  return std::make_unique<Input>(input->name(), std::move(text));
}

int Session::conclude(const Outcome& outcome, bool solutionsWanted) {
  console.clearProgress();
  if (options.stats && !console.write(statsText(outcome, elapsed()))) return exit_status::error;
  const auto stopped = [&](const char* cause, int status) {
    console.message(concat(cause, " with ", outcome.stats.solutions, " solutions so far",
                           options.checkpoint ? "; the same command goes on from here" : ""));
    return status;
  };
  switch (outcome.status) {
    case Status::timeLimit: return stopped("stopped by --timeout", exit_status::stopped);
    case Status::nodeLimit: return stopped("stopped by --max-nodes", exit_status::stopped);
    case Status::interrupted:
      return stopped("interrupted", exit_status::signalBase + signals.received());
    default: break;
  }
  if (!solutionsWanted || outcome.stats.solutions > 0 || outcome.status != Status::exhausted) {
    return exit_status::answered;
  }
  console.message(given("shard") ? "no solution in this shard" : "no solution");
  return exit_status::noSolution;
}

void Session::print(std::string_view text) {
  if (isFollower()) return;
  File file = openOutput(options);
  console.clearProgress();
  writeFromStart(file, text);
  file.close();
}

}  // namespace backtrack::cli::detail
