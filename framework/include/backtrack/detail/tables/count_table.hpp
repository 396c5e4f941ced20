#pragma once

// The table that `tabulate` fills, and a check that its counts add up.

#include <backtrack/detail/frame.hpp>
#include <backtrack/detail/tables/counting.hpp>
#include <backtrack/detail/tables/node_keys.hpp>
#include <backtrack/limit_checker.hpp>
#include <deque>
#include <optional>
#include <vector>

namespace backtrack::detail {

/// A solution that the search does not go below counts 1, and needs no place in the table.
template <Problem P>
bool isLeafSolution(const P& model) {
  return !SolutionsExtend<P> && model.isSolution();
}

/// The solutions at and below each subproblem.
template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
struct CountTable {
  NodeKeys<P, KeyOf, LimitsDepth<P>> keys;
  std::deque<Number> counts{};
};

/// What a full table says of a node's children.
template <Count Number>
struct Children {
  struct Known {
    std::uint64_t index;
    std::uint32_t number;
  };

  std::vector<Known> known{};
  std::optional<Number> solutions{};  // at and below the node; empty if a child is not in the table
  std::uint64_t nodes = 0;
};

template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
Children<Number> lookUpChildren(P& model, std::size_t depth,
                                const CountTable<P, KeyOf, Number>& table) {
  Children<Number> children;
  Number sum = std::as_const(model).isSolution() ? Number(1) : Number(0);
  bool complete = true;
  for (Frame<P> frame(model); frame.at != frame.end; ++frame.at, ++frame.index) {
    const ChoiceOf<P> choice = *frame.at;
    if (!std::as_const(model).isSafe(choice)) continue;
    ++children.nodes;
    const std::size_t below = depth + stepsOfChoice(model, choice);
    if (applyChoice(model, choice)) {
      if (isLeafSolution(model)) {
        addExactly(sum, Number(1));
      } else if (const auto number = table.keys.find(model, below)) {
        addExactly(sum, table.counts[*number]);
        children.known.push_back({frame.index, *number});
      } else {
        complete = false;
      }
    }
    model.undo(choice);
  }
  if (complete) children.solutions = std::move(sum);
  return children;
}

/// Goes down random paths, and throws ModelError at a node whose count is not the sum of its
/// children's. That shows a key which leaves something out; a right key always passes.
template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
void spotCheck(P& model, const CountTable<P, KeyOf, Number>& table, const Limits& limits) {
  if (isLeafSolution(model)) return;
  LimitChecker checker(limits);
  Random random(1);
  std::deque<Frame<P>> frames;
  Path path;
  std::size_t depth = 0;
  std::uint32_t number = 0;
  const auto returnToTheRoot = [&] {
    for (; !frames.empty(); frames.pop_back()) model.undo(std::as_const(*frames.back().applied));
    path.clear();
    depth = number = 0;
  };

  for (std::uint64_t nodes = 0; nodes < limits.nodes && checker.poll() == Status::unfinished;) {
    const auto children = lookUpChildren(model, depth, table);
    nodes += children.nodes + 1;
    const Number& stored = table.counts[number];
    if (children.solutions && (*children.solutions < stored || stored < *children.solutions)) {
      throw ModelError("the key leaves something out: the node at path " + toString(path) +
                           " has the key of a node with another number of solutions",
                       path);
    }
    if (children.known.empty()) {
      returnToTheRoot();
      continue;
    }
    const auto child = children.known[random.below(children.known.size())];
    Frame<P>& frame = frames.emplace_back(model);
    frame.skipTo(child.index);
    depth += stepsOfChoice(model, frame.applied.emplace(*frame.at));
    applyChoice(model, *frame.applied);
    path.push_back(child.index);
    number = child.number;
  }
  returnToTheRoot();
}

}  // namespace backtrack::detail
