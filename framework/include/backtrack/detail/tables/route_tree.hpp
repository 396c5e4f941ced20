#pragma once

#include <algorithm>
#include <backtrack/problem.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace backtrack::detail {

/// The routes that `shortest` has found, as a tree of choices, and a model that can be taken to
/// the end of any of them. Routes are numbered from 0, the empty one, and a parent comes before
/// its children.
///
/// The model gets there by undoing and applying, so a route costs only its last choice. Those
/// walks are long where the routes are few and deep, as in a maze; then a new route keeps a copy.
template <Problem P>
class RouteTree {
 public:
  using Choice = ChoiceOf<P>;

  explicit RouteTree(P&& model) : walker_(std::move(model)) {}

  const P& root() const { return walker_; }
  std::uint32_t size() const { return size_; }

  /// Adds a route one choice longer than `parent`. `end` is a model at its end.
  std::uint32_t add(std::uint32_t parent, const Choice& choice, const P& end) {
    if (size_ == 0xFFFFFFFF) throw std::length_error("there are over 4,000,000,000 routes");
    links_.push_back({parent, choice});
    if constexpr (copyable) {
      if (steps_ > longWalk * visits_ && copies_.size() < mostCopies) copies_.emplace(size_, end);
    }
    return size_++;
  }

  /// A model at the end of the route, valid until the next call. It must be left as it was found.
  P& visit(std::uint32_t route) {
    if constexpr (copyable) {
      if (!copies_.empty() && (lent_ = copies_.extract(route))) return lent_.mapped();
    }
    ++visits_;
    return walkTo(route);
  }

  /// Drops what was kept for a route that will not be visited.
  void discard(std::uint32_t route) { copies_.erase(route); }

  P& walkTo(std::uint32_t route) {
    // Of two routes, the one with the higher number is no prefix of the other.
    for (std::uint32_t target = route; target != at_; ++steps_) {
      if (at_ > target) {
        walker_.undo(link(at_).choice);
        at_ = link(at_).parent;
      } else {
        target = ahead_.emplace_back(&link(target))->parent;
      }
    }
    for (; !ahead_.empty(); ahead_.pop_back()) applyChoice(walker_, ahead_.back()->choice);
    at_ = route;
    return walker_;
  }

  std::vector<Choice> choicesOf(std::uint32_t route) const {
    std::vector<std::uint32_t> routes;
    for (; route != 0; route = link(route).parent) routes.push_back(route);
    std::vector<Choice> choices;
    for (; !routes.empty(); routes.pop_back()) choices.push_back(link(routes.back()).choice);
    return choices;
  }

  std::size_t bytes() const { return size_ * sizeof(Link); }

 private:
  // A choice that points into one copy of the model would mean nothing to another.
  static constexpr bool copyable = std::copy_constructible<P> && !RefersElsewhere<Choice>;
  static constexpr std::uint64_t longWalk = 32;
  static constexpr std::size_t mostCopies = 8192;

  struct Link {
    std::uint32_t parent;
    Choice choice;
  };

  const Link& link(std::uint32_t route) const { return links_[route - 1]; }

  std::deque<Link> links_;
  std::uint32_t size_ = 1;

  P walker_;
  std::uint32_t at_ = 0;
  std::vector<const Link*> ahead_;
  std::uint64_t steps_ = 0;
  std::uint64_t visits_ = 0;

  std::unordered_map<std::uint32_t, P> copies_;
  typename std::unordered_map<std::uint32_t, P>::node_type lent_;
};

}  // namespace backtrack::detail
