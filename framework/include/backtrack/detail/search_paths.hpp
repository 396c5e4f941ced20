#pragma once

// The members of Search that report a path and start from one.

#include <algorithm>
#include <backtrack/detail/search.hpp>

namespace backtrack::detail {

template <Problem P, OneOf<P, P&> Held>
Path Search<P, Held>::indices() const {
  Path path(frames_.size());
  auto place = path.rbegin();
  frames_.forEachFromTop([&](const Frame<P>& frame) { *place++ = frame.index; });
  return path;
}

template <Problem P, OneOf<P, P&> Held>
std::vector<const ChoiceOf<P>*> Search<P, Held>::appliedChoices() const {
  std::vector<const ChoiceOf<P>*> choices(frames_.size());
  auto place = choices.rbegin();
  frames_.forEachFromTop([&](const Frame<P>& frame) {
    *place++ = frame.applied ? std::addressof(*frame.applied) : nullptr;
  });
  if (next_ == Move::across) choices.pop_back();
  return choices;
}

template <Problem P, OneOf<P, P&> Held>
Path Search<P, Held>::position() const {
  Path path = indices();
  if (next_ == Move::down) path.push_back(0);
  if (next_ == Move::up || next_ == Move::stop) {
    if (path.empty()) return endOfTree();
    ++path.back();
  }
  return path;
}

/// Undoes choices up to an ancestor of `target`. What the two paths share is not replayed.
template <Problem P, OneOf<P, P&> Held>
void Search<P, Held>::rewindTowards(const Path& target) {
  if (next_ == Move::across) frames_.pop();
  const Path here = indices();
  // The last node of `here` may be a dead end, and that of `target` is yet to be entered.
  const auto shorter = std::max<std::size_t>(std::min(here.size(), target.size()), 1);
  const auto kept = std::min(sharedLength(here, target), shorter - 1);
  while (frames_.size() > kept) {
    model_.undo(std::as_const(*frames_.top().applied));
    frames_.pop();
  }
}

template <Problem P, OneOf<P, P&> Held>
void Search<P, Held>::seek(const Path& target) {
  if (target == position()) return;
  rewindTowards(target);
  next_ = target.empty() ? Move::start : Move::up;
  if (target.empty() || target >= endOfTree()) return;

  // Where the path leaves the tree, the search goes on from the first node after it.
  while (SolutionsExtend<P> || !std::as_const(model_).isSolution()) {
    Frame<P>& frame = frames_.push(model_);
    frame.skipTo(target[frames_.size() - 1]);
    if (frames_.size() == target.size() || frame.at == frame.end ||
        !std::as_const(model_).isSafe(std::as_const(frame.applied.emplace(*frame.at)))) {
      next_ = Move::across;
      return;
    }
    if (!applyChoice(model_, *frame.applied)) return;
  }
}

}  // namespace backtrack::detail
