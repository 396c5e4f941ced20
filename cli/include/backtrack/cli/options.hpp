#pragma once

#include <backtrack/observers/tree_recorder.hpp>
#include <backtrack/scheduling.hpp>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace backtrack::cli {

/// The options that mean the same in every command.
struct CommonOptions {
  bool count = false;
  bool stats = false;
  bool trace = false;
  bool estimate = false;
  bool check = false;
  bool candidates = false;
  bool why = false;
  bool hints = false;
  bool learning = false;
  bool mpi = false;  ///< The program links backtrack::mpi.
  std::optional<std::uint64_t> limit{}, maxNodes{}, maxMemory{}, sample{}, seed{};
  std::optional<double> timeout{};
  std::optional<std::size_t> threads{};
  std::string format{};
  std::optional<std::string> output{}, checkpoint{}, tree{};
  double checkpointInterval = 60;
  std::optional<Shard> shard{};
  std::size_t treeLimit = TreeRecorder::defaultCap;

  bool asksAQuestion() const { return candidates || why || hints; }

  /// Whether the search is shown step by step.
  bool stepwise() const { return trace || tree; }
  /// Whether an option is about the search tree, so that no formula or table can answer instead.
  bool aboutTheSearch() const { return checkpoint || shard || maxNodes || estimate || stepwise(); }
};

/// The members of Run that a program calls. They decide which common options it honours.
enum class Uses : unsigned {
  nothing = 0,
  search = 1 << 0,
  list = 1 << 1,
  batch = 1 << 2,
  showCount = 1 << 3,
  sample = 1 << 4,
  print = 1 << 5,
  threads = 1 << 6,
  seed = 1 << 7,
  observer = 1 << 8,
  memoryCap = 1 << 9,
  check = 1 << 10,
  questions = 1 << 11,  ///< Of `solve`, only --candidates, --why, --hints and --learning.
  show = list,
  optimize = list | threads | observer,
  tabulate = search | showCount | sample | memoryCap,
  shortest = show | memoryCap,
  solve = tabulate | list | check | questions,
};

constexpr Uses operator|(Uses one, Uses other) {
  return static_cast<Uses>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}

/// The values that a numeric parameter accepts, within those of its type.
struct Bounds {
  long double least = -std::numeric_limits<long double>::infinity();
  long double most = std::numeric_limits<long double>::infinity();

  Bounds() = default;
  template <class Least, class Most>
    requires std::is_arithmetic_v<Least> && std::is_arithmetic_v<Most>
  Bounds(Least lowest, Most highest)
      : least(static_cast<long double>(lowest)), most(static_cast<long double>(highest)) {}
};

/// All of the text as a std::int64_t, a std::uint64_t or a double. Otherwise it throws
/// std::invalid_argument, naming the parameter `what`.
template <class Number>
  requires std::is_arithmetic_v<Number>
Number parseNumber(const std::string& what, const std::string& text, Bounds bounds);

/// Two whole numbers around a separator, as in "3/8", where the `form` is "I/N".
std::pair<std::uint64_t, std::uint64_t> parsePair(const std::string& what, const std::string& text,
                                                  char separator, const std::string& form,
                                                  Bounds bounds);

}  // namespace backtrack::cli
