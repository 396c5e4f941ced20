// Chooses a representation by what it would cost.
//
// A search spends its time deep in the tree, where few options are left, and the size of an
// instance says little about the steps there. So the search is tried for a moment on sparse sets,
// which are cheap to build, and each step is priced for all three representations. The trial counts
// work and reads no clock, so its answer does not change from run to run.

#include <algorithm>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <ranges>
#include <vector>

#include "bitset_tables.hpp"
#include "vector_targets.hpp"

namespace backtrack::cover::detail {
namespace {

/// Roughly in nanoseconds. The weights below were fitted on a processor with AVX2. Those of bitsets
/// err high, because their steps get dearer as a search backs further up than the trial does.
struct Costs {
  double lanes = 0;
  double bitsets = 0;
  double sparseSets = 0;
};

/// Follows sparse sets, to know how many words of a bitset would still hold a live option.
class LiveWords {
 public:
  explicit LiveWords(const Matrix& matrix) : liveIn_(wordsFor(matrix.options())) {
    for (std::uint32_t option = 0; option < matrix.options(); ++option) {
      if (matrix.primariesIn[option] > 0) restore(option);
    }
  }

  void follow(const SparseSets& sets) {
    for (; hidden_.size() > sets.alreadyHidden(); hidden_.pop_back()) restore(hidden_.back());
    for (const auto option : sets.hidden().subspan(sets.alreadyHidden())) {
      hidden_.push_back(option);
      if (--liveIn_[option / 64] == 0) --count_;
    }
  }

  double count() const { return count_; }

 private:
  void restore(std::uint32_t option) {
    if (liveIn_[option / 64]++ == 0) ++count_;
  }

  std::vector<int> liveIn_;
  std::vector<std::uint32_t> hidden_;
  int count_ = 0;
};

/// A depth-first search on sparse sets that prices its steps.
class Trial {
 public:
  Trial(const Matrix& matrix, SparseSets& sets)
      : matrix_(matrix),
        sets_(sets),
        words_(matrix_),
        laneWords_(static_cast<double>(Lanes::width(matrix_))),
        deepestCopy_(static_cast<double>(Bitsets::deepestCopy(matrix_))),
        offers_(matrix_.options()) {
    path_.push_back({0, 0, sets_.start(offers_.data()), matrix_.primaries, words_.count()});
  }

  bool atLeaf() const { return path_.back().next == path_.back().end; }

  /// Goes back to a node with an option left to try, if there is one.
  bool backtrack() {
    while (atLeaf() && path_.size() > 1) backTo(path_.size() - 2);
    shallowest_ = std::min(shallowest_, path_.size() - 1);
    return !atLeaf();
  }

  void backTo(std::size_t depth) {
    for (; path_.size() > depth + 1; path_.pop_back()) sets_.putBack({&path_.back().option, 1});
  }

  /// One dear step may have used up the trial, just before a great many cheap ones. So this adds
  /// the options that are left at the widest node in reach, each at the price of the next.
  void extrapolate(Costs& costs) {
    while (!atLeaf()) step(costs);
    const auto left = [](const Node& node) { return node.end - node.next; };
    const auto widest = std::ranges::max_element(path_ | std::views::drop(shallowest_), {}, left);
    const double times = left(*widest);
    backTo(widest - path_.begin());
    if (times > 0) step(costs, times);
  }

  /// Takes the next option, and adds the costs of that step.
  void step(Costs& costs, double times = 1) {
    const Node parent = path_.back();
    const std::uint32_t option = offers_[path_.back().next++];
    const std::size_t readsBefore = sets_.reads();
    const std::uint32_t offered = sets_.take(option, offers_.data() + parent.end);
    words_.follow(sets_);
    const std::uint32_t uncovered = parent.uncovered - matrix_.primariesIn[option];
    path_.push_back({option, parent.end, parent.end + offered, uncovered, words_.count()});

    const auto sizeOf = [&](auto index) {
      return static_cast<double>(matrix_.option(index).size());
    };
    double updates = 0;
    for (const auto hidden : sets_.hidden().subspan(sets_.alreadyHidden())) {
      updates += sizeOf(hidden);
    }
    const auto reads = static_cast<double>(sets_.reads() - readsBefore);
    // Bitsets drop words as they go, replay the levels below their deepest copy, and stop counting
    // at an item without options.
    const double masked =
        parent.words * std::min(sizeOf(option), 8.0) + words_.count() * sizeOf(option);
    const double replayed = std::max(0.0, static_cast<double>(path_.size()) - deepestCopy_);
    const double counted = (offered == 0 ? 0.25 : 1) * uncovered;

    const bool wideVectors =
        backtrack::simd::detail::vectorTarget() >= backtrack::simd::detail::VectorTarget::avx2;
    costs.lanes += times * (20 + (wideVectors ? 0.2 : 0.4) * laneWords_);
    costs.bitsets +=
        times * ((40 + 0.5 * masked) * (1 + replayed) + counted * (1 + words_.count()));
    costs.sparseSets += times * (50 + 7 * sizeOf(option) + 6 * updates + 2 * reads);
  }

 private:
  struct Node {
    std::size_t option;  // that led to it
    std::uint32_t next;  // of its choices in `offers_`
    std::uint32_t end;
    std::uint32_t uncovered;
    double words;
  };

  const Matrix& matrix_;
  SparseSets& sets_;
  LiveWords words_;
  double laneWords_;
  double deepestCopy_;
  std::vector<std::uint32_t> offers_;
  std::vector<Node> path_;
  std::size_t shallowest_ = SIZE_MAX;  // the least depth that it has gone back to
};

/// The one that would take the most steps in a short search, after it has been built and has
/// reached the first leaf.
Representation cheapest(const Matrix& matrix, Trial& trial) {
  const auto entries = static_cast<double>(matrix.entries.size());
  const double searchLength = 80e6 + 400 * entries;
  const double trialLength = 200e3 + 8 * entries;

  const auto laneWords = static_cast<double>(Lanes::width(matrix));
  Costs start{.lanes = laneWords * (2.0 * matrix.options() + 0.2 * entries),
              .bitsets = 30 * entries};
  while (!trial.atLeaf()) {
    trial.step(start);
    const bool hopeless = start.lanes > searchLength && start.bitsets > 100 * searchLength;
    if (hopeless) return Representation::sparseSets;
  }

  Costs steps;
  while (steps.sparseSets < trialLength) {
    if (!trial.backtrack()) return Representation::sparseSets;  // the whole tree is that small
    trial.step(steps);
  }
  trial.extrapolate(steps);

  // A slow start costs bitsets no memory, so all the work that the trial foresees may repay it.
  const double foreseen = searchLength + steps.sparseSets;
  const double lanes = Lanes::fit(matrix) ? (1 - start.lanes / searchLength) / steps.lanes : 0;
  const double bitsets = (1 - start.bitsets / foreseen) / steps.bitsets;
  const double sparseSets = (1 - start.sparseSets / searchLength) / steps.sparseSets;
  if (sparseSets >= std::max(lanes, bitsets)) return Representation::sparseSets;
  return lanes > bitsets ? Representation::lanes : Representation::bitsets;
}

}  // namespace

LiveOptions makeLiveOptions(const std::shared_ptr<const Matrix>& matrix,
                            Representation representation) {
  if (representation == Representation::lanes) return Lanes(*matrix);
  if (representation == Representation::bitsets) return Bitsets(*matrix);
  SparseSets sets(matrix);
  if (representation == Representation::automatic) {
    Trial trial(*matrix, sets);
    representation = cheapest(*matrix, trial);
    if (representation != Representation::sparseSets) {
      return makeLiveOptions(matrix, representation);
    }
    trial.backTo(0);
  }
  return sets;
}

}  // namespace backtrack::cover::detail
