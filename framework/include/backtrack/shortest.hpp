#pragma once

// Shortest routes: breadth-first search, Dijkstra's algorithm and A*.

#include <algorithm>
#include <backtrack/detail/search.hpp>
#include <backtrack/detail/tables/counting.hpp>
#include <backtrack/detail/tables/frontiers.hpp>
#include <backtrack/detail/tables/node_keys.hpp>
#include <backtrack/detail/tables/route_tree.hpp>
#include <backtrack/heuristic.hpp>
#include <backtrack/memory_cap.hpp>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backtrack {

template <class State, class Choice, class Cost>
struct ShortestRoute {
  std::vector<Choice> choices;
  State state;  ///< The solution that they lead to.
  Cost cost;    ///< Without a StepCost, the number of choices.
};

/// `of(model, choice)` or `of(choice)` is what a choice costs. It is asked before `apply`.
template <class F>
struct StepCost {
  F of;
};
template <class F>
StepCost(F) -> StepCost<F>;

namespace detail {

struct UnitCost {
  template <class Choice>
  std::uint64_t operator()(const Choice& /*choice*/) const {
    return 1;
  }
};

/// Sums of costs are kept in the widest type of their kind.
template <class T>
using Widened =
    std::conditional_t<std::is_floating_point_v<T>, std::common_type_t<T, double>,
                       std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

template <MergeableProblem P, NodeFunction<P> KeyOf, NodeFunction<P> H, ChoiceFunction<P> C>
class RouteSearch {
  using Choice = ChoiceOf<P>;
  using Cost =
      Widened<decltype(valueAt(std::declval<C>(), std::declval<P>(), std::declval<Choice>()))>;
  using Estimate = std::conditional_t<std::is_floating_point_v<Cost>, Cost, std::uint64_t>;
  static constexpr bool breadthFirst = std::same_as<H, NoHeuristic> && std::same_as<C, UnitCost> &&
                                       !(LimitsDepth<P> && CountsSteps<P>);
  using Frontier = std::conditional_t<breadthFirst, FirstInFirstOut, CheapestFirst<Cost, Estimate>>;
  using Answer = Result<std::optional<ShortestRoute<StateOf<P>, Innermost<Choice>, Cost>>>;

 public:
  RouteSearch(P&& model, KeyOf key, Heuristic<H> heuristic, StepCost<C> cost, MemoryCap cap)
      : cap_(cap),
        routes_(std::move(model), cap.bytes / 8),
        keys_(routes_.root(), std::move(key)),
        heuristic_(std::move(heuristic)),
        stepCost_(std::move(cost)) {}

  Answer run(const Limits& limits) {
    const auto bytes = [this] { return bytes_; };
    MemoryBrake<P, decltype(bytes)> brake(limits, cap_, bytes);
    if (!brake.mayStart({})) return {std::nullopt, brake.status()};
    Search<Extension> search(Extension{this});
    NoObserver observer;

    keep({}, keys_.insert(routes_.root(), 0), routes_.root(), [] { return 0U; });
    while (const auto route = goal_ ? std::nullopt : frontier_.pop()) {
      if (frontier_.isOutdated(*route)) {
        routes_.discard(route->number);
        continue;
      }
      P& end = routes_.visit(route->number);
      if (!Frontier::firstRouteIsBest && std::as_const(end).isSolution()) {
        return answer(*route, end, search.stats());
      }
      search.model() = {this, &end, *route};
      search.restart();
      search.advance(brake, observer);
      if (!search.exhausted() && !goal_) return {std::nullopt, brake.status(), search.stats()};
    }
    if (!goal_) return {std::nullopt, Status::exhausted, search.stats()};
    return answer(*goal_, routes_.visit(goal_->number), search.stats());
  }

 private:
  /// The end of one route as a tree of one level: the engine tries its choices, and each child is
  /// offered to the frontier and then treated as a dead end.
  struct Extension {
    int state() const { return 0; }
    decltype(auto) choices() const { return std::as_const(*model).choices(); }
    bool isSafe(const Choice& choice) const { return std::as_const(*model).isSafe(choice); }
    bool isSolution() const { return false; }
    bool apply(const Choice& choice) {
      search->extend(route, *model, choice);
      return false;
    }
    void undo(const Choice& choice) { model->undo(choice); }

    RouteSearch* search;
    P* model = nullptr;
    OpenRoute<Cost> route{};
  };

  Answer answer(const OpenRoute<Cost>& route, const P& end, const Stats& work) const {
    return {{{routes_.choicesOf(route.number), end.state(), route.cost}},
            Status::solutionLimit,
            {work.nodes, work.tests, 1}};
  }

  void extend(const OpenRoute<Cost>& parent, P& model, const Choice& choice) {
    OpenRoute<Cost> child{.depth = parent.depth + stepsOfChoice(model, choice),
                          .cost = parent.cost};
    const auto step = static_cast<Cost>(valueAt(stepCost_.of, model, choice));
    if (!applyChoice(model, choice) || goal_) return;
    if (refuseNan(step, "a step's cost") < Cost{}) {
      throw std::domain_error(printing::concat("a step's cost is negative: ", step));
    }
    if constexpr (std::is_floating_point_v<Cost> || std::same_as<C, UnitCost>) {
      child.cost += step;
    } else if (!addExactly(child.cost, step)) {
      throw std::overflow_error("a route's cost does not fit in 64 bits");
    }
    keep(child, keys_.insert(model, child.depth), model, [&] { return routes_.add(choice); });
  }

  /// Keeps the route, under the number that `add()` gives, if it is the best so far to its key.
  template <std::invocable Add>
  void keep(OpenRoute<Cost> route, std::pair<std::uint32_t, bool> key, const P& end, Add add) {
    if (!frontier_.improves(key.first, key.second, route.cost)) return;
    route.key = key.first;
    route.number = add();
    if constexpr (Frontier::firstRouteIsBest) {
      frontier_.push(route);
      if (end.isSolution()) goal_ = route;
    } else if constexpr (std::is_floating_point_v<Cost>) {
      const auto rest =
          refuseNan(static_cast<Cost>(valueAt(heuristic_.steps, end)), "the heuristic");
      frontier_.push(route, route.cost + std::max(rest, Cost{}));
    } else {
      auto estimate = static_cast<Estimate>(route.cost);
      addExactly(estimate, heuristic_.wholeStepsAt(end));
      frontier_.push(route, estimate);
    }
    bytes_ = keys_.bytes() + routes_.bytes() + frontier_.bytes();
  }

  MemoryCap cap_;
  RouteTree<P> routes_;
  // Under a limit on depth a cheap route may be too long to go on, where a dearer one is not.
  NodeKeys<P, KeyOf, LimitsDepth<P> && !breadthFirst> keys_;
  Frontier frontier_;
  Heuristic<H> heuristic_;
  StepCost<C> stepCost_;
  std::optional<OpenRoute<Cost>> goal_;
  std::size_t bytes_ = 0;
};

template <class T, template <class> class Wrapper>
constexpr bool isWrapper = false;
template <class F, template <class> class Wrapper>
constexpr bool isWrapper<Wrapper<F>, Wrapper> = true;

template <class T>
concept RouteOption = TableOption<T> || isWrapper<T, Heuristic> || isWrapper<T, StepCost>;

/// The first option that is a `Wrapper` of some function.
template <template <class> class Wrapper, class First, class... Rest>
auto findWrapper(const First& first, const Rest&... rest) {
  if constexpr (isWrapper<First, Wrapper>) {
    return first;
  } else {
    return detail::findWrapper<Wrapper>(rest...);
  }
}

}  // namespace detail

/// The fewest choices that reach a solution, or with a StepCost the cheapest. Of the nodes with
/// equal `key(model)` it extends only one. The status `exhausted`, with no value, proves that there
/// is no route. The other options are a Heuristic, Limits, a stop token and a MemoryCap.
template <detail::MergeableProblem P, NodeFunction<P> KeyOf, detail::RouteOption... Options>
auto shortest(P model, KeyOf key, const Options&... options) {
  static_assert((0 + ... + int{detail::isWrapper<Options, Heuristic>}) <= 1 &&
                    (0 + ... + int{detail::isWrapper<Options, StepCost>}) <= 1,
                "an option is given twice");
  return detail::RouteSearch(
             std::move(model), std::move(key),
             detail::findWrapper<Heuristic>(options..., Heuristic<>{}),
             detail::findWrapper<StepCost>(options..., StepCost<detail::UnitCost>{}),
             detail::findOption<MemoryCap>(options...).value_or(MemoryCap{}))
      .run(detail::limitsOf(options...));
}

}  // namespace backtrack
