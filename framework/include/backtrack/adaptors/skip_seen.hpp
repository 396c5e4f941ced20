#pragma once

#include <backtrack/detail/adaptor.hpp>
#include <cstddef>
#include <map>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace backtrack {
namespace detail {

template <Problem P, NodeFunction<P> KeyOf>
class SkipSeen : public Adaptor<P> {
 public:
  static constexpr bool dependsOnHistory = true;

  SkipSeen(P&& model, KeyOf keyOf, std::size_t mostKeys)
      : Adaptor<P>(std::move(model)), keyOf_(std::move(keyOf)), mostKeys_(mostKeys) {
    seen_.emplace(evaluate(keyOf_, this->inner_), 0);
  }

  bool apply(const ChoiceOf<P>& choice) {
    borrowed_.push_back(false);
    if (!applyChoice(this->inner_, choice)) return false;
    const std::size_t depth = borrowed_.size();
    const auto [entry, isNew] = seen_.try_emplace(evaluate(keyOf_, this->inner_), depth);
    // Past the cap a key is still kept while it is on the path, or a cycle would never end.
    if (isNew) borrowed_.back() = seen_.size() > mostKeys_;
    if (!isNew && !(depthMatters_ && depth < entry->second)) return false;
    entry->second = depth;
    return true;
  }

  void undo(const ChoiceOf<P>& choice) {
    if (borrowed_.back()) seen_.erase(evaluate(keyOf_, this->inner_));
    borrowed_.pop_back();
    this->inner_.undo(choice);
  }

  /// Under a depth limit, a state reached by a shorter path can get further than it did before.
  void expectDepthLimit() {
    depthMatters_ = true;
    Adaptor<P>::expectDepthLimit();
  }

 private:
  using Key = ValueOf<KeyOf, P>;
  using Depths =
      std::conditional_t<std::is_default_constructible_v<std::hash<Key>>,
                         std::unordered_map<Key, std::size_t>, std::map<Key, std::size_t>>;

  KeyOf keyOf_;
  std::size_t mostKeys_;
  bool depthMatters_ = Adaptor<P>::limitsDepth;
  Depths seen_;
  std::vector<bool> borrowed_;  // for each choice of the path: whether its key goes with its undo
};

}  // namespace detail

/// Makes a dead end of every state whose `key(model)` was met before, which hides all other paths
/// to that state. It remembers `mostKeys` keys, and beyond them only those of the current path.
template <Problem P, detail::NodeFunction<P> KeyOf>
auto skipSeen(P model, KeyOf key, std::size_t mostKeys = std::size_t{1} << 22) {
  return detail::SkipSeen<P, KeyOf>(std::move(model), std::move(key), mostKeys);
}

}  // namespace backtrack
