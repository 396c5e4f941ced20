#pragma once

#include <algorithm>
#include <backtrack/detail/schedule/children.hpp>
#include <backtrack/random.hpp>
#include <backtrack/scheduling.hpp>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace backtrack::detail {

inline constexpr std::uint64_t mostShards = 100'000;

/// The roots of about `wanted` disjoint subtrees, in order, found by opening nodes breadth first.
template <Splittable P>
std::vector<Path> frontier(const P& root, std::size_t wanted) {
  Search<P> search{P(root)};
  std::deque<Path> open{Path{}};
  std::vector<Path> leaves;
  // The bound on work ends the walk down a long chain, where the frontier does not widen.
  for (std::size_t work = 0;
       !open.empty() && open.size() < wanted && work < 64 * wanted + (1U << 24);) {
    Path node = std::move(open.front());
    open.pop_front();
    const auto children = childrenOf(search, node, 64 * wanted);
    for (const auto child : children) open.emplace_back(node).push_back(child);
    work += (node.size() + 1) * (children.size() + 1);
    if (children.empty() && leaves.size() < wanted) leaves.push_back(std::move(node));
  }
  // A small tree has run out of open nodes, and is dealt out by its leaves.
  if (open.size() >= wanted) leaves.clear();
  leaves.insert(leaves.end(), open.begin(), open.end());
  std::ranges::sort(leaves);
  return leaves;
}

/// A shard's part of `within`. The tree is cut into many more pieces than shards, and each run of
/// N pieces is dealt out in a fresh order, so that no pattern in the tree lines up with N.
/// Checkpoints of different releases are merged, so this must always give the same intervals.
template <Splittable P>
std::vector<Interval> shardOf(const P& root, const Shard& shard, const Interval& within) {
  if (shard.index < 1 || shard.index > shard.count || shard.count > mostShards) {
    throw std::invalid_argument("a shard is I of N, with 1 <= I <= N <= 100000");
  }
  if (shard.count == 1) return {within};

  auto cuts = frontier(root, std::min<std::uint64_t>(1024 * shard.count, 1U << 21));
  cuts.front() = {};
  cuts.push_back(endOfTree());

  std::vector<Interval> intervals;
  std::vector<std::uint64_t> owners(shard.count);
  std::iota(owners.begin(), owners.end(), 1);
  Random random(shard.count);
  for (std::size_t piece = 0; piece + 1 < cuts.size(); ++piece) {
    if (piece % shard.count == 0) random.shuffle(owners);
    if (owners[piece % shard.count] != shard.index) continue;
    Interval interval{std::max(cuts[piece], within.from), std::min(cuts[piece + 1], within.to)};
    if (!interval.empty()) intervals.push_back(std::move(interval));
  }
  return intervals;
}

}  // namespace backtrack::detail
