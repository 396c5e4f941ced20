#pragma once

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/detail/frame.hpp>
#include <backtrack/key_table.hpp>
#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

namespace backtrack {
namespace detail {

template <Problem P, NodeFunction<P> KeyOf>
class SkipSeen : public Adaptor<P> {
 public:
  static constexpr bool dependsOnHistory = true;

  SkipSeen(P&& model, KeyOf keyOf, std::uint64_t mostKeys)
      : Adaptor<P>(std::move(model)), seen_(std::move(keyOf)), mostKeys_(mostKeys) {
    seen_.insert(this->adapted());
    if (Adaptor<P>::isChecked) selfCheck();
  }

  bool isSafe(const ChoiceOf<P>& choice) const {
    const bool safe = Adaptor<P>::isSafe(choice);
    // To forget a key instead would let solutions repeat, and the time explode.
    if (safe && full_) {
      throw MemoryLimitError(
          printing::concat("skipSeen has reached its cap on memory, with ", seen_.size(), " keys"));
    }
    return safe;
  }

  bool apply(const ChoiceOf<P>& choice) {
    const std::size_t depth = path_.back().depth + stepsOfChoice(this->adapted(), choice);
    path_.push_back({depth});
    if (!Adaptor<P>::apply(choice)) {
      path_.back().outcome = Outcome::refused;
      return false;
    }

    const auto [number, isNew] = seen_.insert(this->adapted());
    if (isNew) {
      leastDepths_.push_back(depth);
      full_ = full_ || seen_.size() > mostKeys_ || bytes() > cap_.value_or(MemoryCap{}).bytes;
    } else if (depthMatters_ && depth < leastDepths_[number]) {
      leastDepths_[number] = depth;
    } else {
      skipped_ = true;
      path_.back().outcome = Outcome::skipped;
      return false;
    }
    return true;
  }

  void undo(const ChoiceOf<P>& choice) {
    path_.pop_back();
    Adaptor<P>::undo(choice);
  }

  bool hidSolutions() const {
    if constexpr (MayHideSolutions<P>) return skipped_ || Adaptor<P>::hidSolutions();
    return skipped_;
  }

  /// Under a depth limit, a state reached by a shorter path can get further than it did before.
  void expectDepthLimit() {
    depthMatters_ = true;
    Adaptor<P>::expectDepthLimit();
  }

  /// The first cap replaces the default. Of several, the smallest holds.
  void capMemory(MemoryCap cap) {
    cap_ = MemoryCap{std::min(cap.bytes, cap_.value_or(cap).bytes)};
    if constexpr (CapsMemory<P>) Adaptor<P>::capMemory(cap);
  }

  void selfCheck() const {
    seen_.expectKeyToOwnItsData(this->adapted());
    Adaptor<P>::selfCheck();
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    const Outcome outcome = path_.back().outcome;
    if (outcome == Outcome::refused) return all;
    if (const auto number = seen_.find(this->adapted())) all.subproblem = *number + 1;
    if (outcome == Outcome::skipped) all.failure.push_back({"this state was met before"});
    return all;
  }

 private:
  enum class Outcome : char { entered, refused, skipped };

  struct Node {
    std::size_t depth;
    Outcome outcome = Outcome::entered;
  };

  std::size_t bytes() const {
    return seen_.bytes() + leastDepths_.size() * sizeof(std::size_t) +
           path_.size() * bytesPerLevel<P>;
  }

  KeyTable<P, KeyOf> seen_;
  std::deque<std::size_t> leastDepths_{0};  // at which each key was met
  std::vector<Node> path_{Node{0}};
  std::uint64_t mostKeys_;
  std::optional<MemoryCap> cap_;
  bool full_ = false;
  bool depthMatters_ = Adaptor<P>::limitsDepth;
  bool skipped_ = false;
};

}  // namespace detail

/// Makes a dead end of every state whose `key(model)` was met before, which hides all other paths
/// to that state. It forgets none: past `mostKeys` keys, or at the search's MemoryCap, the search
/// stops with the status `memoryLimit`.
template <Problem P, NodeFunction<P> KeyOf>
auto skipSeen(P model, KeyOf key, std::uint64_t mostKeys = unlimited) {
  return detail::SkipSeen<P, KeyOf>(std::move(model), std::move(key), mostKeys);
}

/// The same, with a cap of its own.
template <Problem P, NodeFunction<P> KeyOf>
auto skipSeen(P model, KeyOf key, MemoryCap cap) {
  auto skipping = backtrack::skipSeen(std::move(model), std::move(key));
  skipping.capMemory(cap);
  return skipping;
}

}  // namespace backtrack
