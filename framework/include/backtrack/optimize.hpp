#pragma once

// Branch and bound.

#include <backtrack/adaptors/bounded.hpp>
#include <backtrack/solutions.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

namespace backtrack {

template <class State, class Cost>
struct Best {
  std::optional<State> value{};
  Cost cost{};
  bool optimal = false;  ///< There is a value, and no better one was missed or hidden.
  Status status = Status::unfinished;
  Stats stats{};
};

namespace detail {

/// A bound depends on what was found before, which a shard or a snapshot would not carry.
template <class T, class P>
concept OptimizeOption =
    SearchOption<T, P> && !OneOf<std::remove_cvref_t<T>, Shard, Snapshot, OnSave, Interval>;

template <Problem P, ObjectiveFor<P> O, class... Options>
class ImprovingSource {
  using Model = Bounded<P, O, !(Setting<Options> && ...)>;

 public:
  using Value = StateOf<Model>;

  ImprovingSource(P&& model, O objective, Options&&... options)
      : limit_(limitsOf(options...).solutions),
        source_(Model(std::move(model), std::move(objective), best_),
                withoutSolutionLimit(std::forward<Options>(options))...) {}

  const Value* next() {
    stopped_ = found_ == limit_;
    while (const Value* scored = stopped_ ? nullptr : source_.next()) {
      // A thread that runs ahead may not have heard of the incumbent yet.
      if (!best_->beatenBy(scored->cost)) continue;
      best_->set(scored->cost);
      ++found_;
      return scored;
    }
    return nullptr;
  }

  Status status() const { return stopped_ ? Status::solutionLimit : source_.status(); }
  Stats stats() const { return {source_.stats().nodes, source_.stats().tests, found_}; }
  bool hidSolutions() const { return best_->mayBeBeaten; }

 private:
  template <class Option>
  using Passed = std::conditional_t<OneOf<std::remove_cvref_t<Option>, Limits>, Limits, Option>;

  template <class Option>
  static decltype(auto) withoutSolutionLimit(Option&& option) {
    if constexpr (OneOf<std::remove_cvref_t<Option>, Limits>) {
      return Limits{unlimited, option.nodes, option.time, option.stop};
    } else {
      return std::forward<Option>(option);
    }
  }

  typename Model::SharedBest best_ = std::make_shared<typename Model::SharedBest::element_type>();
  std::uint64_t limit_;
  std::uint64_t found_ = 0;
  bool stopped_ = false;
  typename SourceFor<Model, Passed<Options>...>::Type source_;
};

}  // namespace detail

/// `cost(model)` scores a solution; `bound(model)` is at most the cost of any solution below a
/// node.
template <class CostOf, class BoundOf = detail::NoBound>
auto minimize(CostOf cost, BoundOf bound = {}) {
  return detail::Objective<std::less<>, CostOf, BoundOf>{std::move(cost), std::move(bound)};
}

/// `cost(model)` scores a solution; `bound(model)` is at least the score of any solution below.
template <class CostOf, class BoundOf = detail::NoBound>
auto maximize(CostOf cost, BoundOf bound = {}) {
  return detail::Objective<std::greater<>, CostOf, BoundOf>{std::move(cost), std::move(bound)};
}

/// A lazy range of Scored solutions, each better than the one before.
template <Problem P, ObjectiveFor<P> O, detail::OptimizeOption<detail::Bounded<P, O>>... Options>
  requires detail::OptionsFit<P, Options...>
auto improving(P model, O objective, Options&&... options) {
  return SolutionView<detail::ImprovingSource<P, O, Options...>>(
      std::in_place, std::move(model), std::move(objective), std::forward<Options>(options)...);
}

/// The best solution, or the best so far if a limit stops the search.
template <Problem P, ObjectiveFor<P> O, detail::OptimizeOption<detail::Bounded<P, O>>... Options>
  requires detail::OptionsFit<P, Options...>
auto best(P model, O objective, Options&&... options) {
  Best<StateOf<P>, typename detail::Bounded<P, O>::Cost> result;
  detail::ImprovingSource<P, O, Options...> source(std::move(model), std::move(objective),
                                                   std::forward<Options>(options)...);
  while (const auto* scored = source.next()) {
    result.value.emplace(scored->solution);
    result.cost = scored->cost;
  }
  result.status = source.status();
  result.stats = source.stats();
  result.optimal = result.value && result.status == Status::exhausted && !source.hidSolutions();
  return result;
}

}  // namespace backtrack
