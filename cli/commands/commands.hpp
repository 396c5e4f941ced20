#pragma once

#include <backtrack/cli.hpp>

#include "driver/session.hpp"

namespace backtrack::cli::detail {

// Each takes the arguments from its own name on, and gives the exit status.
int queensCommand(int argc, const char* const* argv);
int sudokuCommand(int argc, const char* const* argv);
int permutationsCommand(int argc, const char* const* argv);
int coverCommand(int argc, const char* const* argv);
int mergeCommand(int argc, const char* const* argv);

/// A shipped command, which uses all cores by default.
inline Command shippedCommand(const std::string& name, std::string summary) {
  Command command("backtrack " + name, std::move(summary));
  specOf(command).allCores = true;
  return command;
}

/// Names the problem in checkpoints. The commands do this themselves, so that neither the spelling
/// of the arguments nor a new option changes it. `tree` is the model and the version of its tree:
/// raise that whenever a path would name another node.
inline void identify(Session& session, const std::string& tree, Identity problem) {
  session.identity = std::move(problem);
  session.identity["command"] = session.spec.name;
  session.identity["tree version"] = tree;
}

}  // namespace backtrack::cli::detail
