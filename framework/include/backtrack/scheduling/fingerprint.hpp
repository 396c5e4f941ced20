#pragma once

// Tells an edited model from the one that a checkpoint was saved with.

#include <algorithm>
#include <backtrack/detail/schedule/children.hpp>
#include <backtrack/random.hpp>
#include <backtrack/scheduling.hpp>
#include <memory>
#include <vector>

namespace backtrack {
namespace detail {

/// Digests a tree as far as it is told to: which paths are nodes, which of those are solutions,
/// and whether each choice is less than the one before it. Two ways to write one tree agree on
/// those. They need not agree on the kind of a dead end, or on what `countBelow` answers.
class TreeSampler {
 public:
  TreeSampler(const scheduling::Tree& tree, const Limits& limits)
      : search_(tree.walk()), checker_(limits) {}

  std::uint64_t digest() const { return digest_; }

  /// Goes on through the tree in the order of the search. False if that was all of it.
  bool walkOn(std::uint64_t nodes) {
    search_->seek(walkedTo_);
    walk(nodes);
    walkedTo_ = search_->position();
    return !search_->exhausted();
  }

  /// Goes down a random path, and searches a little from there, where solutions may be.
  void dive() {
    constexpr std::size_t deepest = 64;
    constexpr std::size_t widest = 64;
    constexpr std::uint64_t nodesAfterwards = 32;
    Path path;
    while (path.size() < deepest) {
      const auto children = childrenOf(*search_, path, widest, checker_);
      if (children.empty()) break;
      for (const auto child : children) add(child);
      path.push_back(children[random_.below(children.size())]);
    }
    search_->seek(path);
    walk(nodesAfterwards);
  }

 private:
  class Sampling final : public Guide {
   public:
    Sampling(TreeSampler& sampler, std::uint64_t nodes)
        : Guide(sampler.checker_), sampler_(sampler), nodesLeft_(nodes) {}

    bool enters(std::size_t depth, std::uint64_t index) override {
      if (nodesLeft_-- == 0) return false;
      sampler_.add(depth);
      sampler_.add(index);
      return true;
    }
    void onSolution() override { sampler_.add(unlimited); }
    /// The tree of N-Queens has the same paths when its columns are tried from the right.
    void onChoice(bool isLessThanTheLast) override { sampler_.add(isLessThanTheLast ? 1 : 0); }

   private:
    TreeSampler& sampler_;
    std::uint64_t nodesLeft_;
  };

  void walk(std::uint64_t nodes) {
    Sampling sampling(*this, nodes);
    search_->advance(sampling);
  }

  void add(std::uint64_t value) { digest_ = Random(digest_ ^ value).next(); }

  std::unique_ptr<Walker> search_;
  LimitChecker checker_;
  Random random_{1};
  Path walkedTo_;
  std::uint64_t digest_ = 0;
};

}  // namespace detail

namespace scheduling {

inline constexpr Seconds timeForAFingerprint{0.03};

/// The model's `treeDigest()` or 0, and then a digest after each of up to 14 rounds. A round looks
/// at twice as many nodes as the one before it, at the start of the tree and along random paths.
/// None is begun after `patience`, unless fewer than `atLeast` digests are made. So the time
/// decides how many there are, and never what they are.
///
/// Checkpoints store it, so the digests must never change. The value counts only if the status is
/// `exhausted`.
inline Result<Fingerprint> fingerprintOf(const Tree& tree, const Limits& limits = {},
                                         std::size_t atLeast = 2,
                                         Seconds patience = timeForAFingerprint) try {
  constexpr unsigned rounds = 14;
  Fingerprint digests{tree.digest()};
  detail::TreeSampler sampler(tree, limits);
  const auto began = detail::Clock::now();
  for (unsigned round = 0; round < rounds; ++round) {
    if (digests.size() >= atLeast && detail::Clock::now() - began > patience) break;
    const bool hasMore = sampler.walkOn(8U << round);
    for (unsigned dive = 0; hasMore && dive < (1U << round) / 8; ++dive) sampler.dive();
    digests.push_back(hasMore ? sampler.digest() : ~sampler.digest());
    if (!hasMore) break;
  }
  return {digests, Status::exhausted};
} catch (const detail::WalkStopped& stopped) {
  return {{}, stopped.reason};
}

/// Whether two fingerprints agree as far as both go.
inline bool mayBeOneTree(const Fingerprint& one, const Fingerprint& other) {
  const auto [mine, theirs] = std::ranges::mismatch(one, other);
  return mine == one.end() || theirs == other.end();
}

}  // namespace scheduling
}  // namespace backtrack
