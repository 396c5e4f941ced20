#pragma once

// The options that run a search through the scheduler: threads, shards, snapshots and progress.

#include <algorithm>
#include <backtrack/limits.hpp>
#include <backtrack/path.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

namespace backtrack {

struct Threads {
  std::size_t count = 0;  ///< 0 is one for each core that the process may use.

  /// `count`, with 0 replaced by the number of those cores.
  std::size_t resolved() const {
    if (count > 0) return count;
#ifdef CPU_COUNT  // on Linux, where <thread> brings <sched.h>
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
  }
};

/// One of `count` disjoint parts of a tree; `index` runs from 1.
struct Shard {
  static constexpr std::uint64_t most = 100'000;

  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

/// Digests of a model and of ever more of its tree, from `scheduling::fingerprintOf`.
using Fingerprint = std::vector<std::uint64_t>;

/// How far a search has come. Pass it as an option to go on from there.
struct Snapshot {
  /// In order: the whole tree at first, and empty once the search is finished.
  std::vector<Interval> remaining = std::vector<Interval>(1);
  std::uint64_t solutions = 0;  ///< Counted or handed out so far.
  std::uint64_t skip = 0;       ///< How many of those lie at the start of `remaining`.

  /// The shard that it is of, where that is known. A search of another shard refuses it.
  std::optional<Shard> shard{};
  /// A search that names no shard refuses it too, so that a stored part never passes for the whole.
  bool needsItsShard = false;
  /// If there is one, a search refuses a model that it does not fit. An empty one is filled in.
  std::optional<Fingerprint> fingerprint{};

  bool finished() const { return remaining.empty(); }

  /// Whether two searches have come equally far.
  bool operator==(const Snapshot& other) const {
    return remaining == other.remaining && solutions == other.solutions && skip == other.skip;
  }
};

/// Called on the caller's thread at each interval, and once more when the search ends.
struct OnSave {
  std::function<void(const Snapshot&)> callback{};
  Seconds interval{60};
  bool wantsFingerprint = false;  ///< The snapshots outlive the program, which may be edited.
};

struct Progress {
  std::optional<double> share{};  ///< From 0 to 1, as if sibling subtrees were of one size.
  std::uint64_t solutions = 0;
  double solutionsPerSecond = 0;
  Seconds elapsed{};
  std::optional<Seconds> timeLeft{};
  // These are for the search that learns. The first two need an objective.
  std::optional<std::int64_t> cost{};   ///< Of the best solution so far.
  std::optional<std::int64_t> bound{};  ///< No solution is better than this.
  std::optional<std::uint64_t> conflicts{};
};

/// Called on the caller's thread at each interval, and once more when the search ends.
struct OnProgress {
  std::function<void(const Progress&)> callback{};
  Seconds interval{0.2};
};

}  // namespace backtrack
