#pragma once

// Branch and bound.

#include <atomic>
#include <backtrack/detail/adaptor.hpp>
#include <backtrack/solutions.hpp>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>

namespace backtrack {

template <class State, class Cost>
struct Scored {
  State solution;
  Cost cost;
};

template <class State, class Cost>
struct Best {
  std::optional<State> value{};
  Cost cost{};
  bool optimal = false;  ///< There is a value, and the search proved that none is better.
  Status status = Status::unfinished;
  Stats stats{};
};

namespace detail {

struct NoBound {};

template <class Better, class CostOf, class BoundOf>
struct Objective {
  using IsBetter = Better;
  CostOf cost;
  BoundOf bound;
};

template <class O, class P>
concept ObjectiveFor =
    std::is_arithmetic_v<ValueOf<decltype(O::cost), P>> &&
    (std::same_as<decltype(O::bound), NoBound> || NodeFunction<decltype(O::bound), P>);

/// Stands in for an atomic that would need libatomic, such as one of a long double.
template <class T>
class Locked {
 public:
  T load(std::memory_order /*order*/) const {
    const std::lock_guard lock(mutex_);
    return value_;
  }
  void store(T value, std::memory_order /*order*/) {
    const std::lock_guard lock(mutex_);
    value_ = value;
  }

 private:
  mutable std::mutex mutex_;
  T value_{};
};

/// The best cost that the consumer has seen, which every copy of the model reads. The consumer
/// takes solutions in search order, so a tie always goes to the earliest path.
template <class Cost, class Better>
class Incumbent {
 public:
  template <class Value>
  bool beatenBy(Value value) const {
    if (!known_.load(std::memory_order_acquire)) return true;
    // A long double holds every 64-bit integer, signed or not, where the two types differ.
    using Common = std::conditional_t<std::same_as<Value, Cost>, Cost, long double>;
    return Better{}(static_cast<Common>(value),
                    static_cast<Common>(cost_.load(std::memory_order_relaxed)));
  }

  void set(Cost cost) {
    cost_.store(cost, std::memory_order_relaxed);
    known_.store(true, std::memory_order_release);
  }

 private:
  std::conditional_t<sizeof(Cost) <= sizeof(void*), std::atomic<Cost>, Locked<Cost>> cost_{};
  std::atomic<bool> known_ = false;
};

/// Prunes what cannot beat the incumbent. That changes which choices are safe, but no index.
template <Problem P, ObjectiveFor<P> O>
class Bounded : public Adaptor<P> {
 public:
  using Cost = ValueOf<decltype(O::cost), P>;
  using SharedBest = std::shared_ptr<Incumbent<Cost, typename O::IsBetter>>;

  Bounded(P&& model, O objective, SharedBest best)
      : Adaptor<P>(std::move(model)), objective_(std::move(objective)), best_(std::move(best)) {}

  Scored<StateOf<P>, Cost> state() const { return {this->inner_.state(), cost()}; }

  bool isSafe(const ChoiceOf<P>& choice) const { return this->inner_.isSafe(choice) && hopeful(); }

  bool apply(const ChoiceOf<P>& choice) {
    if (!applyChoice(this->inner_, choice)) return false;
    if (!this->inner_.isSolution()) return hopeful();  // which spares testing all its choices
    return SolutionsExtend<P> || best_->beatenBy(cost());
  }

  bool isSolution() const {
    return this->inner_.isSolution() && (!SolutionsExtend<P> || best_->beatenBy(cost()));
  }

  Remark whyUnsafe(const ChoiceOf<P>& choice) const {
    if (this->inner_.isSafe(choice)) return {"the bound cannot beat the best so far"};
    return explainRejection(this->inner_, choice);
  }

 private:
  Cost cost() const { return evaluate(objective_.cost, this->inner_); }

  bool hopeful() const {
    if constexpr (std::same_as<decltype(O::bound), NoBound>) {
      return true;
    } else {
      return best_->beatenBy(evaluate(objective_.bound, this->inner_));
    }
  }

  O objective_;
  SharedBest best_;
};

/// A bound depends on what was found before, which a shard or a snapshot would not carry.
template <class T, class P>
concept OptimizeOption =
    SearchOption<T, P> && !OneOf<std::remove_cvref_t<T>, Shard, Snapshot, OnSave, Interval>;

template <Problem P, ObjectiveFor<P> O, class... Options>
class ImprovingSource {
  using Model = Bounded<P, O>;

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
template <Problem P, detail::ObjectiveFor<P> O,
          detail::OptimizeOption<detail::Bounded<P, O>>... Options>
  requires detail::SoundlyScheduled<P, Options...>
auto improving(P model, O objective, Options&&... options) {
  return SolutionView<detail::ImprovingSource<P, O, Options...>>(
      std::in_place, std::move(model), std::move(objective), std::forward<Options>(options)...);
}

/// The best solution, or the best so far if a limit stops the search.
template <Problem P, detail::ObjectiveFor<P> O,
          detail::OptimizeOption<detail::Bounded<P, O>>... Options>
  requires detail::SoundlyScheduled<P, Options...>
auto best(P model, O objective, Options&&... options) {
  Best<StateOf<P>, typename detail::Bounded<P, O>::Cost> result;
  auto range = improving(std::move(model), std::move(objective), std::forward<Options>(options)...);
  for (const auto& [solution, cost] : range) {
    result.value.emplace(solution);
    result.cost = cost;
  }
  result.status = range.status();
  result.stats = range.stats();
  result.optimal = result.value && result.status == Status::exhausted;
  return result;
}

}  // namespace backtrack
