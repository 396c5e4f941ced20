#pragma once

#include <algorithm>
#include <backtrack/detail/options.hpp>
#include <backtrack/detail/schedule/shards.hpp>
#include <backtrack/detail/schedule/share.hpp>
#include <backtrack/scheduling.hpp>
#include <backtrack/scheduling/fingerprint.hpp>
#include <functional>
#include <memory>
#include <stdexcept>

namespace backtrack::detail {

/// The model's fingerprint, at least as long as the saved one. It throws if the two disagree.
inline Fingerprint renewedFingerprint(const scheduling::Tree& tree, const Fingerprint& saved,
                                      const Limits& limits) {
  // A short run must have time left to search.
  const Seconds patience = std::min(scheduling::timeForAFingerprint, limits.time / 8);
  auto [now, status, stats] =
      scheduling::fingerprintOf(tree, limits, std::max<std::size_t>(saved.size(), 2), patience);
  if (status != Status::exhausted) throw WalkStopped{status};
  if (!scheduling::mayBeOneTree(saved, now)) {
    throw std::invalid_argument(
        "the model has changed since the checkpoint was saved: undo the change to go on, or "
        "delete the checkpoint to start again");
  }
  return now;
}

}  // namespace backtrack::detail

namespace backtrack::scheduling {

/// All that the scheduler is told about a search. It knows nothing of the model.
struct Plan {
  bool counting = false;
  Limits limits{};
  std::size_t workers = 1;
  std::uint64_t largestBatch = 2048;  ///< Solutions that one task may hold back.
  Snapshot start{};
  OnSave onSave{};
  OnProgress onProgress{};
  /// The share of this search that the intervals hold, if that can be told.
  std::function<std::optional<double>(const std::vector<Interval>&)> shareOf{};
  /// Set if a limit was reached before the search could start.
  Status stopped = Status::unfinished;
};

/// Makes a plan start from the saved snapshot if that has begun, and otherwise from the shard's
/// part of `within`. Taking the fingerprint and cutting the shards take from the plan's time.
inline void locate(Plan& plan, const Tree& tree, const Snapshot& saved, std::optional<Shard> shard,
                   const Interval& within = {}) {
  const auto began = detail::Clock::now();
  const bool begun = saved != Snapshot{};
  const Shard part = detail::shardToResume(saved, shard);
  plan.start = saved;
  if (!begun || shard) plan.start.shard = part;
  try {
    LimitChecker checker(plan.limits);
    checker.check();  // which starts its clock
    if (saved.fingerprint || plan.onSave.wantsFingerprint) {
      plan.start.fingerprint =
          detail::renewedFingerprint(tree, saved.fingerprint.value_or(Fingerprint{}), plan.limits);
    }
    if (!begun) plan.start.remaining = detail::shardOf(tree, part, within, checker);
  } catch (const detail::WalkStopped& stopped) {
    plan.stopped = stopped.reason;
    return;
  }
  if (plan.limits.time != Seconds::max()) plan.limits.time -= detail::Clock::now() - began;

  // The last report comes just after the time is up, and should still have its share.
  const Limits patience{.time = plan.limits.time + Seconds(0.2), .stop = plan.limits.stop};
  plan.shareOf = [tree, part, within, checker = LimitChecker(patience), whole = 0.0](
                     const std::vector<Interval>& intervals) mutable -> std::optional<double> {
    try {
      if (whole == 0) {
        whole = detail::shareOfTree(tree, detail::shardOf(tree, part, within, checker), checker);
      }
      return whole == 0 ? 0 : std::min(1.0, detail::shareOfTree(tree, intervals, checker) / whole);
    } catch (const detail::WalkStopped&) {
      return std::nullopt;
    }
  };
}

/// A digest of the choices along a few fixed paths. It catches a checkpoint whose model or input
/// has changed although its identity has not. Checkpoints store it, so it must never change.
/// The value counts only if the status is `exhausted`.
inline Result<std::uint64_t> shapeOf(const Tree& tree, const Limits& limits = {}) try {
  const auto search = tree.walk();
  LimitChecker checker(limits);
  Random random(1);
  std::uint64_t digest = 0;
  for (int walk = 0; walk < 4; ++walk) {
    for (Path path; path.size() < 64;) {
      const auto children = detail::childrenOf(*search, path, 64, checker);
      for (const auto child : children) digest = Random::derive(digest, child);
      if (children.empty()) break;
      path.push_back(children[random.below(children.size())]);
    }
  }
  return {digest, Status::exhausted};
} catch (const detail::WalkStopped& stopped) {
  return {0, stopped.reason};
}

}  // namespace backtrack::scheduling
