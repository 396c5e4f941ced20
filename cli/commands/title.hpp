#pragma once

#include <string>

#include "commands.hpp"

namespace backtrack::commands {

/// The limits that were given, as they were written, for the end of a title.
inline std::string limitsText(Run& run) {
  const cli::CommonOptions& options = run.options();
  return concat(run.given("limit") ? concat(" --limit ", *options.limit) : "",
                run.given("max-nodes") ? concat(" --max-nodes ", *options.maxNodes) : "");
}

}  // namespace backtrack::commands
