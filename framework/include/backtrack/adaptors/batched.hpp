#pragma once

// A counting kernel for any small model. Depth-first search mispredicts about one branch a node.
// Here copies of the model wait in a buffer for each depth, and a pass takes one choice from each
// of a batch, always writing the child and the parent but keeping only those with choices left.

#include <algorithm>
#include <backtrack/adaptors/copied.hpp>
#include <cstdint>
#include <optional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace backtrack {

/// Trivially copyable, at most 128 bytes, and `choices()` does not point into the model: `setBits`
/// and `iota` do not.
template <class P>
concept SmallProblem = CopyableProblem<P> && std::is_trivially_copyable_v<P> && sizeof(P) <= 128 &&
                       std::copyable<std::ranges::iterator_t<ChoicesOf<P>>> &&
                       std::ranges::borrowed_range<ChoicesOf<P>> &&
                       !std::is_reference_v<ChoicesOf<P>> && !DependsOnHistory<P>;

namespace detail {

template <SmallProblem P>
class Batched : public Copied<P> {
 public:
  using Copied<P>::Copied;

  /// Gives up on a large subtree, and then tries only deeper nodes, so little work is lost.
  std::optional<std::uint64_t> countBelow() {
    if (this->depth() < shallowest_) return std::nullopt;
    const auto solutions = countAll(open(this->adapted()));
    if (!solutions) shallowest_ = this->depth() + 1;
    return solutions;
  }

 private:
  static constexpr std::size_t batch = 128;
  static constexpr std::size_t mostNodes = 1 << 16;
  static constexpr std::size_t mostLevels = 64;

  struct Node {
    P model;
    std::ranges::iterator_t<ChoicesOf<P>> at;
    [[no_unique_address]] std::ranges::sentinel_t<ChoicesOf<P>> end;
  };
  struct Level {
    std::vector<Node> nodes;
    std::size_t size = 0;
  };

  static Node open(const P& model) {
    auto choices = model.choices();
    return {model, std::ranges::begin(choices), std::ranges::end(choices)};
  }

  /// Only whole batches are worth a pass, until every level above is empty.
  std::optional<std::uint64_t> countAll(const Node& root) {
    levels_.resize(mostLevels);
    for (Level& level : levels_) level.size = 0;
    levels_[0].nodes.assign(1, root);
    levels_[0].size = root.at != root.end ? 1 : 0;

    std::uint64_t solutions = 0;
    for (std::size_t depth = 0, top = 0, nodes = 0; top < mostLevels - 1;) {
      if (levels_[depth].size >= (depth == top ? 1 : batch)) {
        nodes += std::min(levels_[depth].size, batch);
        if (nodes > mostNodes || depth + 2 == mostLevels) return std::nullopt;
        levels_[depth + 1].nodes.resize(2 * batch, root);
        solutions += pass(levels_[depth], levels_[depth + 1]);
        ++depth;
      } else {
        depth = depth == top ? ++top : depth - 1;
      }
    }
    return solutions;
  }

  static std::uint64_t pass(Level& level, Level& below) {
    Node* const end = level.nodes.data() + level.size;
    Node* parents = end - std::min(level.size, batch);
    Node* children = below.nodes.data() + below.size;
    std::uint64_t solutions = 0;
    for (Node* at = parents; at != end; ++at) {
      P model = at->model;
      auto next = at->at;
      const ChoiceOf<P> choice = *next;
      const bool more = ++next != at->end;
      *parents = *at;
      parents->at = next;
      parents += more ? 1 : 0;

      if (!std::as_const(model).isSafe(choice) || !applyChoice(model, choice)) continue;
      if (std::as_const(model).isSolution()) {
        ++solutions;
        if (!SolutionsExtend<P>) continue;
      }
      auto choices = std::as_const(model).choices();
      children->model = model;  // member by member: a whole Node built on the stack stalls
      children->at = std::ranges::begin(choices);
      children->end = std::ranges::end(choices);
      children += children->at != children->end ? 1 : 0;
    }
    level.size = parents - level.nodes.data();
    below.size = children - below.nodes.data();
    return solutions;
  }

  std::vector<Level> levels_;
  std::size_t shallowest_ = 0;
};

}  // namespace detail

/// Like `copied`, and `count` takes small subtrees in batches. That pays where nearly every choice
/// is safe, as with bitmasks.
template <SmallProblem P>
auto batched(P model) {
  return detail::Batched<P>(std::move(model));
}

}  // namespace backtrack
