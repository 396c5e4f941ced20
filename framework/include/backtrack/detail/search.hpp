#pragma once

#include <algorithm>
#include <backtrack/detail/brakes.hpp>
#include <backtrack/detail/frame.hpp>
#include <backtrack/detail/pinned_stack.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/path.hpp>
#include <backtrack/problem.hpp>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// The engine: depth-first search over an explicit stack, so that it can pause at any node.
///
/// Invariant: the stack holds a frame for each ancestor of the node that the model is at, with the
/// choice applied there. Only while a node's own choices are being tried is its frame on top.
///
/// The steps of the loop are always inlined, to become one function around the model's code.
/// A search that borrows its model stays in registers even where the model cannot.
template <Problem P, OneOf<P, P&> Held = P>
class Search {
 public:
  explicit Search(Held&& model) : model_(std::forward<Held>(model)) {}

  /// Searches until the tree is exhausted or the brake says to pause.
  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE void advance(B& brake, O& observer) {
    Move move = resume(brake, observer);
    while (move != Move::stop) {
      while (move == Move::up) move = backtrack(brake, observer);
      while (move == Move::down) move = descend(brake, observer);
    }
  }

  bool exhausted() const { return next_ == Move::stop; }
  const P& model() const { return model_; }
  P& model() { return model_; }
  const Stats& stats() const { return stats_; }
  void resetStats() { stats_ = {}; }

  /// Makes an exhausted search start again, with the node that the model is at as its root.
  void restart() { next_ = Move::start; }

  /// The path of the node that the model is at. While that node's choices are being tried, the
  /// index of the next one follows.
  Path indices() const;

  /// The choices that are applied, from the root down.
  std::vector<const ChoiceOf<P>*> appliedChoices() const;

  /// Every node before this path has been searched, and none from it on.
  Path position() const;

  /// Makes `target` the position, replaying its choices unobserved and uncounted.
  void seek(const Path& target);

 private:
  enum class Move { start, down, across, up, stop };

  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE Move resume(B& brake, O& observer) {
    if (next_ == Move::up) return Move::up;
    if (next_ == Move::across) return choose(frames_.top(), 0, brake, observer);
    if (next_ != Move::start) return next_;
    return brake.mayEnter(0, 0, stats_) ? visit(true, brake, observer) : Move::stop;
  }

  /// Opens the choices of the node just entered.
  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE Move descend(B& brake, O& observer) {
    return choose(frames_.push(model_), 0, brake, observer);
  }

  /// Un-chooses, and goes on with the parent's next choice.
  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE Move backtrack(B& brake, O& observer) {
    tell(observer, Event::leave, frames_.size());
    if (frames_.empty()) return pause(Move::stop);
    Frame<P>& frame = frames_.top();
    model_.undo(std::as_const(*frame.applied));
    return choose(frame, 1, brake, observer);
  }

  /// Passes `done` choices of the top frame and applies the next safe one, or drops the frame.
  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE Move choose(Frame<P>& frame, unsigned done, B& brake, O& observer) {
    const std::size_t depth = frames_.size();
    auto at = std::move(frame.at);  // locals, so that a run of rejections stores nothing
    if (done > 0) ++at;
    const auto firstIndex = frame.index + done;
    auto index = firstIndex;
    const auto keep = [&] {
      stats_.tests += index - firstIndex;
      frame.at = std::move(at);
      frame.index = index;
    };

    for (; at != frame.end; ++at, ++index) {
      ChoiceOf<P> choice = *at;
      if (std::as_const(model_).isSafe(std::as_const(choice))) {
        keep();
        if (!brake.mayEnter(depth, index, stats_)) return pause(Move::across);
        ++stats_.tests;
        tell(observer, Event::accept, depth - 1, &choice);
        return visit(applyChoice(model_, frame.applied.emplace(std::move(choice))), brake,
                     observer);
      }
      if (!brake.mayReject(depth, index)) {
        keep();
        return pause(Move::across);
      }
      tell(observer, Event::reject, depth - 1, &choice);
    }
    stats_.tests += index - firstIndex;
    frames_.pop();
    return Move::up;
  }

  /// Looks at the node just entered, and says which way the search goes from it.
  template <Brake B, Observer<P> O>
  BACKTRACK_ALWAYS_INLINE Move visit(bool alive, B& brake, O& observer) {
    ++stats_.nodes;
    tell(observer, Event::enter, frames_.size());
    if (!alive) {
      tell(observer, Event::fail, frames_.size());
      return Move::up;
    }
    if (std::as_const(model_).isSolution()) {
      stats_.solutions = CountsBelow<P> ? exactSum(stats_.solutions, 1) : stats_.solutions + 1;
      tell(observer, Event::solution, frames_.size());
      constexpr Move move = SolutionsExtend<P> ? Move::down : Move::up;
      return brake.mayPassSolution(stats_) ? move : pause(move);
    }
    if constexpr (CountsBelow<P>) {
      const auto below = brake.mayCountBelow(frames_.size()) ? model_.countBelow() : std::nullopt;
      if (below) {
        stats_.solutions = exactSum(stats_.solutions, *below);
        tell(observer, Event::counted, frames_.size());
        return brake.mayPassCount(stats_) ? Move::up : pause(Move::up);
      }
    }
    return Move::down;
  }

  Move pause(Move next) {
    next_ = next;
    return Move::stop;
  }

  template <Observer<P> O>
  void tell(O& observer, Event event, std::size_t depth, const ChoiceOf<P>* choice = nullptr) {
    observer(Step<P>{event, model_, depth, choice});
  }

  void rewindTowards(const Path& target);

  Held model_;
  PinnedStack<Frame<P>> frames_;
  Move next_ = Move::start;
  Stats stats_;
};

/// Advances the search, and stops its brake if the model can remember no more. Such a search is
/// left in the middle of a step, and cannot go on.
template <Problem P, Brake B, Observer<P> O>
BACKTRACK_ALWAYS_INLINE inline void advanceWithinMemory(Search<P>& search, B& brake, O& observer) {
  if constexpr (DependsOnHistory<P>) {
    try {
      search.advance(brake, observer);
    } catch (const MemoryLimitError&) {
      brake.stop(Status::memoryLimit);
    }
  } else {
    search.advance(brake, observer);
  }
}

}  // namespace backtrack::detail

#include <backtrack/detail/search_paths.hpp>
