#pragma once

#include <algorithm>
#include <backtrack/detail/schedule/children.hpp>
#include <backtrack/printing.hpp>
#include <backtrack/random.hpp>
#include <backtrack/scheduling.hpp>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace backtrack::detail {

/// The shard that a search from `saved` is of, given the one that its options name.
inline Shard shardToResume(const Snapshot& saved, const std::optional<Shard>& named) {
  const Shard shard = named.value_or(saved.needsItsShard ? Shard{} : saved.shard.value_or(Shard{}));
  if (saved.shard && *saved.shard != shard) {
    throw std::invalid_argument(printing::concat("the snapshot is for shard ", saved.shard->index,
                                                 "/", saved.shard->count, ", not ", shard.index,
                                                 "/", shard.count));
  }
  return shard;
}

/// The roots of about `wanted` disjoint subtrees, in order, found by opening nodes breadth first.
inline std::vector<Path> frontier(Walker& search, std::size_t wanted, LimitChecker& checker) {
  std::deque<Path> open{Path{}};
  std::vector<Path> leaves;
  // The bound on work ends the walk down long chains, where the frontier does not widen.
  for (std::size_t work = 0;
       !open.empty() && open.size() < wanted && work < 64 * wanted + (1U << 24);) {
    Path node = std::move(open.front());
    open.pop_front();
    const auto children = childrenOf(search, node, 64 * wanted, checker);
    for (const auto child : children) {
      stopWalkAt(checker.poll());
      open.emplace_back(node).push_back(child);
    }
    work += (node.size() + 1) * (children.size() + 1);
    if (children.empty() && leaves.size() < wanted) leaves.push_back(std::move(node));
  }
  // A small tree has run out of open nodes, and is dealt out by its leaves.
  if (open.size() >= wanted) leaves.clear();
  std::move(open.begin(), open.end(), std::back_inserter(leaves));
  std::sort(leaves.begin(), leaves.end(), [&](const Path& one, const Path& other) {
    stopWalkAt(checker.poll());
    return one < other;
  });
  return leaves;
}

/// Descends to the first node with other than one child, and gives its path. `childrenOf` would
/// copy the whole path at each step.
inline Path takeForcedChoices(Walker& walker, LimitChecker& checker) {
  constexpr std::size_t longest = 1U << 21;  // a chain may be endless, and so may a range
  Path forced;
  while (forced.size() < longest) {
    std::optional<std::uint64_t> only;
    walker.forEachChoice([&](std::uint64_t index, bool isSafe) {
      stopWalkAt(checker.poll());
      const bool forks = index == longest || (isSafe && only);
      if (forks || isSafe) only = forks ? std::nullopt : std::optional(index);
      return !forks;
    });
    if (!only || !walker.descend(*only)) break;
    forced.push_back(*only);
  }
  return forced;
}

/// A shard's part of `within`. The tree is cut into many more pieces than shards, and each run of
/// N pieces is dealt out in a fresh order, so that no pattern in the tree lines up with N.
/// Checkpoints of different releases are merged, so this must always give the same intervals.
inline std::vector<Interval> shardOf(const scheduling::Tree& tree, const Shard& shard,
                                     const Interval& within, LimitChecker& checker) {
  if (shard.index < 1 || shard.index > shard.count || shard.count > Shard::most) {
    throw std::invalid_argument("a shard is I of N, with 1 <= I <= N <= 100000");
  }
  if (shard.count == 1) return {within};

  const auto firstFork = tree.walk();
  const Path forced = takeForcedChoices(*firstFork, checker);
  // Every cut starts with the forced choices, so a long run of them allows fewer cuts.
  const auto each = std::clamp<std::uint64_t>((1U << 21) / (forced.size() + 1), 4, 1024);
  const auto pieces =
      frontier(*firstFork, std::min<std::uint64_t>(each * shard.count, 1U << 21), checker);
  const auto cutBefore = [&](std::size_t piece) {
    if (piece == pieces.size()) return endOfTree();
    Path cut = piece == 0 ? Path{} : forced;
    if (piece > 0) cut.insert(cut.end(), pieces[piece].begin(), pieces[piece].end());
    return cut;
  };

  std::vector<Interval> intervals;
  std::vector<std::uint64_t> owners(shard.count);
  std::iota(owners.begin(), owners.end(), 1);
  Random random(shard.count);
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    if (piece % shard.count == 0) random.shuffle(owners);
    if (owners[piece % shard.count] != shard.index) continue;
    Interval interval{std::max(cutBefore(piece), within.from),
                      std::min(cutBefore(piece + 1), within.to)};
    if (!interval.empty()) intervals.push_back(std::move(interval));
  }
  return intervals;
}

}  // namespace backtrack::detail
