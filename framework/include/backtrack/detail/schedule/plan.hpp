#pragma once

#include <algorithm>
#include <backtrack/detail/options.hpp>
#include <backtrack/detail/schedule/shards.hpp>
#include <backtrack/detail/schedule/share.hpp>
#include <backtrack/scheduling.hpp>
#include <functional>
#include <memory>
#include <thread>

namespace backtrack::detail {

/// All that the scheduler is told about a search. It knows nothing of the model.
struct Plan {
  bool counting = false;
  Limits limits{};
  std::size_t workers = 1;
  std::uint64_t largestBatch = 2048;  ///< Solutions that one task may hold back.
  Snapshot start{};
  OnSave onSave{};
  OnProgress onProgress{};
  /// The share of this search that the intervals hold; empty if that cannot be told.
  std::function<double(const std::vector<Interval>&)> shareOf{};
};

inline std::size_t coreCount() { return std::max(1U, std::thread::hardware_concurrency()); }

/// Sets where a plan starts, from a snapshot if there is one, and how it measures its progress.
template <Splittable P>
void locate(Plan& plan, const std::shared_ptr<const P>& root, const std::optional<Snapshot>& saved,
            const Shard& shard, const Interval& interval = {}) {
  const bool begun = saved && *saved != Snapshot{};
  plan.start = begun ? *saved : Snapshot{.remaining = shardOf(*root, shard, interval)};
  plan.shareOf = [root, shard, interval,
                  whole = 0.0](const std::vector<Interval>& intervals) mutable {
    if (whole == 0) whole = shareOfTree(*root, shardOf(*root, shard, interval));
    return whole == 0 ? 0 : std::min(1.0, shareOfTree(*root, intervals) / whole);
  };
}

template <Splittable P, Setting... Options>
Plan makePlan(bool counting, const std::shared_ptr<const P>& root, const Options&... options) {
  const auto threads = findOption<Threads>(options...).value_or(Threads{1}).count;
  Plan plan{.counting = counting,
            .limits = limitsOf(options...),
            .workers = threads == 0 ? coreCount() : threads,
            .onSave = findOption<OnSave>(options...).value_or(OnSave{}),
            .onProgress = findOption<OnProgress>(options...).value_or(OnProgress{})};
  locate(plan, root, findOption<Snapshot>(options...),
         findOption<Shard>(options...).value_or(Shard{}),
         findOption<Interval>(options...).value_or(Interval{}));
  return plan;
}

}  // namespace backtrack::detail
