#pragma once

#include <backtrack/adaptor.hpp>
#include <backtrack/key_table.hpp>
#include <cstddef>
#include <vector>

namespace backtrack {
namespace detail {

template <Problem P, NodeFunction<P> KeyOf>
class SkipSeen : public Adaptor<P> {
 public:
  static constexpr bool dependsOnHistory = true;

  SkipSeen(P&& model, KeyOf keyOf, std::size_t mostKeys)
      : Adaptor<P>(std::move(model)), seen_(std::move(keyOf)), mostKeys_(mostKeys) {
    seen_.insert(this->adapted());
    if (Adaptor<P>::isChecked) selfCheck();
  }

  bool apply(const ChoiceOf<P>& choice) {
    const std::size_t depth = path_.back().depth + stepsOfChoice(this->adapted(), choice);
    path_.push_back({depth, false});
    if (!Adaptor<P>::apply(choice)) {
      path_.back().outcome = Outcome::refused;
      return false;
    }

    const auto [number, isNew] = seen_.insert(this->adapted());
    if (isNew) {
      leastDepths_.push_back(depth);
      // Past the cap a key is still kept while it is on the path, or a cycle would never end.
      path_.back().keyIsTemporary = seen_.size() > mostKeys_;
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
    if (path_.back().keyIsTemporary) {
      seen_.eraseLast();
      leastDepths_.pop_back();
    }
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

  void selfCheck() const {
    seen_.expectKeyToOwnItsData(this->adapted());
    Adaptor<P>::selfCheck();
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    const Outcome outcome = path_.back().outcome;
    if (outcome == Outcome::refused) return all;
    if (const auto number = seen_.find(this->adapted())) {
      all.forced.push_back({printing::concat("subproblem: ", *number + 1)});
    }
    if (outcome == Outcome::skipped) all.failure.push_back({"this state was met before"});
    return all;
  }

 private:
  enum class Outcome : char { entered, refused, skipped };

  struct Node {
    std::size_t depth;
    bool keyIsTemporary;
    Outcome outcome = Outcome::entered;
  };

  KeyTable<P, KeyOf> seen_;
  std::vector<std::size_t> leastDepths_{0};  // at which each key was met
  std::vector<Node> path_{{0, false}};
  std::size_t mostKeys_;
  bool depthMatters_ = Adaptor<P>::limitsDepth;
  bool skipped_ = false;
};

}  // namespace detail

/// Makes a dead end of every state whose `key(model)` was met before, which hides all other paths
/// to that state. It remembers `mostKeys` keys, and beyond them only those of the current path.
template <Problem P, NodeFunction<P> KeyOf>
auto skipSeen(P model, KeyOf key, std::size_t mostKeys = std::size_t{1} << 22) {
  return detail::SkipSeen<P, KeyOf>(std::move(model), std::move(key), mostKeys);
}

}  // namespace backtrack
