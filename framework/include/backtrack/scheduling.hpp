#pragma once

// The options that run a search through the scheduler: threads, shards, snapshots and progress.

#include <backtrack/limits.hpp>
#include <backtrack/path.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace backtrack {

struct Threads {
  std::size_t count = 0;  ///< 0 is one for each core.
};

/// One of `count` disjoint parts of a tree; `index` runs from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

/// How far a search has come. Pass it as an option to go on from there.
struct Snapshot {
  /// In order: the whole tree at first, and empty once the search is finished.
  std::vector<Interval> remaining = std::vector<Interval>(1);
  std::uint64_t solutions = 0;  ///< Counted or handed out so far.
  std::uint64_t skip = 0;       ///< How many of those lie at the start of `remaining`.

  bool finished() const { return remaining.empty(); }
  bool operator==(const Snapshot&) const = default;
};

/// Called on the caller's thread at each interval, and once more when the search ends.
struct OnSave {
  std::function<void(const Snapshot&)> callback{};
  Seconds interval{60};
};

struct Progress {
  std::optional<double> share{};  ///< From 0 to 1, as if sibling subtrees were of one size.
  std::uint64_t solutions = 0;
  double solutionsPerSecond = 0;
  Seconds elapsed{};
  std::optional<Seconds> timeLeft{};
};

/// Called on the caller's thread at each interval, and once more when the search ends.
struct OnProgress {
  std::function<void(const Progress&)> callback{};
  Seconds interval{0.2};
};

}  // namespace backtrack
