#pragma once

#include <backtrack/cli/detail/parameter.hpp>
#include <backtrack/scheduling.hpp>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli::detail {

/// The options that mean the same in every command.
struct CommonOptions {
  bool count = false;
  bool stats = false;
  bool trace = false;
  bool estimate = false;
  std::optional<std::uint64_t> limit;
  std::optional<std::uint64_t> maxNodes;
  std::optional<double> timeout;
  std::optional<std::size_t> threads;
  std::string format;
  std::optional<std::string> output;
  std::optional<std::string> checkpoint;
  double checkpointInterval = 60;
  Shard shard;
  std::optional<std::string> tree;
  std::size_t treeLimit = 0;
  std::uint64_t seed = 0;

  /// Whether the search is shown step by step.
  bool stepwise() const { return trace || tree; }
};

/// The table of those options, which stores into `options`.
std::vector<Parameter> commonParameters(CommonOptions& options, const CommandSpec& spec);

Parameter makeFlag(std::string name, bool& target, std::string help);

/// Two whole numbers around a separator, as in "3/8".
std::pair<std::uint64_t, std::uint64_t> parsePair(const std::string& what, const std::string& text,
                                                  char separator, const std::string& form,
                                                  Bounds bounds);

std::string joined(const std::vector<std::string>& words, std::string_view separator);

}  // namespace backtrack::cli::detail
