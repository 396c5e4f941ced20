#pragma once

#include <backtrack/key_table.hpp>
#include <utility>

namespace backtrack::detail {

/// Paths to one key are taken to be alike, which they are not where the tree depends on history.
template <class P>
concept MergeableProblem = Problem<P> && !DependsOnHistory<P>;

template <class P>
concept LimitsDepth = requires { requires P::limitsDepth; };

/// The keys of nodes. Under a limit on depth, one state has another subtree at each depth, so
/// then the depth is made a part of its key.
template <MergeableProblem P, NodeFunction<P> KeyOf, bool ByDepth>
class NodeKeys {
 public:
  NodeKeys(const P& root, KeyOf keyOf) : states_(std::move(keyOf)) {
    states_.expectKeyToOwnItsData(root);
  }

  std::pair<std::uint32_t, bool> insert(const P& model, std::size_t depth) {
    const auto state = states_.insert(model);
    return ByDepth ? depths_.insert(std::pair(state.first, depth)) : state;
  }

  std::optional<std::uint32_t> find(const P& model, std::size_t depth) const {
    const auto state = states_.find(model);
    return ByDepth && state ? depths_.find({*state, depth}) : state;
  }

  std::size_t bytes() const { return states_.bytes() + (ByDepth ? depths_.bytes() : 0); }

 private:
  KeyTable<P, KeyOf> states_;
  HashedKeys<std::pair<std::uint32_t, std::size_t>> depths_;
};

}  // namespace backtrack::detail
