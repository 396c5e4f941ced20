#pragma once

#include <backtrack/problem.hpp>
#include <concepts>
#include <cstddef>

namespace backtrack {

enum class Event {
  reject,    ///< `isSafe` refused the choice.
  accept,    ///< `isSafe` allowed the choice, which is about to be applied.
  enter,     ///< The model has arrived at a node; the root is entered too.
  fail,      ///< `apply` returned false, so the node is a dead end.
  solution,  ///< The node is a solution.
  counted,   ///< `countBelow` answered for the node's subtree.
  leave,     ///< The node is finished, and its choice is about to be undone.
};

/// One step of a search. It is valid only during the call that receives it.
template <class P>
struct Step {
  Event event;
  const P& model;
  std::size_t depth;          ///< Of the node that the model is at; the root's is 0.
  const ChoiceOf<P>* choice;  ///< The choice tested, for `reject` and `accept`; otherwise null.
};

/// Anything that can be called with a Step.
template <class O, class P>
concept Observer = std::invocable<O&, const Step<P>&>;

namespace detail {
struct NoObserver {
  template <class P>
  void operator()(const Step<P>& /*step*/) const {}
};
}  // namespace detail

}  // namespace backtrack
