#pragma once

#include <backtrack/detail/tables/copy_budget.hpp>
#include <backtrack/detail/tables/keys.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/problem.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backtrack::detail {

/// The routes that `shortest` has found, as a tree of choices. Routes are numbered from 0, the
/// empty one, and a parent comes before its children.
///
/// A walker is a model that goes from route to route by undoing and applying, so a route costs only
/// its last choice. Those walks are long where the routes are few and deep, as in a maze. Then the
/// walker leaves a copy behind, which serves the routes that go on from there.
template <Problem P>
class RouteTree {
 public:
  using Choice = ChoiceOf<P>;

  RouteTree(P&& model, std::uint64_t bytesForCopies) : budget_(bytesForCopies) {
    current_->model.emplace(std::move(model));
  }

  const P& root() const { return *walkers_.front().model; }

  /// Adds a route that is one choice longer than the one being visited.
  std::uint32_t add(const Choice& choice) {
    if (size_ == 0xFFFFFFFF) throw std::length_error("there are over 4,000,000,000 routes");
    links_.push_back({current_->at, current_->number, choice});
    ++current_->routes;
    bytes_ += sizeof(Link) + heapBytes(innermost(choice));
    return size_++;
  }

  /// A model at the end of the route, valid until the next visit. It must be left as it was found.
  /// A route is visited or discarded only once.
  P& visit(std::uint32_t route) {
    if (route == 0) return *current_->model;
    release(*std::exchange(current_, &walkers_[link(route).walker]));
    const std::uint64_t steps = walk(*current_, route);
    if constexpr (copyable) {
      const std::size_t copies = walkers_.size() - idle_.size();
      if (current_->routes > 1 && copies < mostWalkers && budget_.allowsCopy(steps, copies)) fork();
    }
    return *current_->model;
  }

  void discard(std::uint32_t route) { release(walkers_[link(route).walker]); }

  /// As the user's own model knows them.
  std::vector<Innermost<Choice>> choicesOf(std::uint32_t route) const {
    std::vector<std::uint32_t> routes;
    for (; route != 0; route = link(route).parent) routes.push_back(route);
    std::vector<Innermost<Choice>> choices;
    for (; !routes.empty(); routes.pop_back())
      choices.push_back(innermost(link(routes.back()).choice));
    return choices;
  }

  std::size_t bytes() const { return bytes_; }

 private:
  // A choice that points into one copy of the model would mean nothing to another.
  static constexpr bool copyable = std::copy_constructible<P> &&
                                   !RefersElsewhere<Innermost<Choice>> &&
                                   !std::input_iterator<Innermost<Choice>>;
  static constexpr std::size_t mostWalkers = 1 << 16;

  struct Link {
    std::uint32_t parent;
    std::uint16_t walker;  // the one that will visit this route
    Choice choice;
  };

  struct Walker {
    std::optional<P> model;
    std::uint16_t number = 0;
    std::uint32_t at = 0;
    std::uint32_t routes = 1;  // that it is visiting, or has yet to visit
  };

  const Link& link(std::uint32_t route) const { return links_[route - 1]; }

  /// Gives the number of steps.
  std::uint64_t walk(Walker& walker, std::uint32_t route) {
    std::uint64_t steps = 0;
    // Of two routes, the one with the higher number is no prefix of the other.
    for (std::uint32_t from = std::exchange(walker.at, route); from != route; ++steps) {
      if (from > route) {
        const Link& last = link(from);
        walker.model->undo(last.choice);
        from = last.parent;
      } else {
        route = ahead_.emplace_back(&link(route))->parent;
      }
    }
    for (; !ahead_.empty(); ahead_.pop_back()) applyChoice(*walker.model, ahead_.back()->choice);
    return steps;
  }

  /// Hands the route being visited to a new walker.
  void fork() {
    if (idle_.empty()) {
      const auto number = static_cast<std::uint16_t>(walkers_.size());
      idle_.push_back(walkers_.emplace_back().number = number);
    }
    Walker& copy = walkers_[idle_.back()];
    idle_.pop_back();
    budget_.time([&] { copy.model.emplace(std::as_const(*current_->model)); });
    copy.at = current_->at;
    copy.routes = 1;
    release(*std::exchange(current_, &copy));
  }

  void release(Walker& walker) {
    if (--walker.routes > 0) return;
    walker.model.reset();
    idle_.push_back(walker.number);
  }

  std::deque<Link> links_;
  std::uint32_t size_ = 1;
  std::size_t bytes_ = 0;

  std::deque<Walker> walkers_;
  std::vector<std::uint16_t> idle_;  // the walkers that have no model
  Walker* current_ = &walkers_.emplace_back();
  std::vector<const Link*> ahead_;
  CopyBudget budget_;
};

}  // namespace backtrack::detail
