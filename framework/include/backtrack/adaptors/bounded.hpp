#pragma once

// The adaptor behind branch and bound.

#include <atomic>
#include <backtrack/adaptor.hpp>
#include <backtrack/node_function.hpp>
#include <memory>
#include <mutex>
#include <type_traits>

namespace backtrack {

template <class State, class Cost>
struct Scored {
  State solution;
  Cost cost;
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
using CostOf = decltype(valueAt(std::declval<O>().cost, std::declval<P>()));

}  // namespace detail

/// What `minimize` and `maximize` give.
template <class O, class P>
concept ObjectiveFor =
    std::is_arithmetic_v<detail::CostOf<O, P>> &&
    (std::same_as<decltype(O::bound), detail::NoBound> || NodeFunction<decltype(O::bound), P>);

namespace detail {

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

  /// Set once any copy of the model has hidden solutions, which might have been better.
  std::atomic<bool> mayBeBeaten = false;

 private:
  std::conditional_t<sizeof(Cost) <= sizeof(void*), std::atomic<Cost>, Locked<Cost>> cost_{};
  std::atomic<bool> known_ = false;
};

/// Prunes what cannot beat the incumbent. That changes which choices are safe, but no index.
template <Problem P, ObjectiveFor<P> O>
class Bounded : public Adaptor<P> {
  using Base = Adaptor<P>;

 public:
  using Cost = CostOf<O, P>;
  using SharedBest = std::shared_ptr<Incumbent<Cost, typename O::IsBetter>>;

  Bounded(P&& model, O objective, SharedBest best)
      : Base(std::move(model)), objective_(std::move(objective)), best_(std::move(best)) {
    noteHiddenSolutions();
  }

  Scored<StateOf<P>, Cost> state() const { return {Base::state(), cost()}; }

  bool isSafe(const ChoiceOf<P>& choice) const {
    const bool safe = Base::isSafe(choice);
    noteHiddenSolutions();
    return safe && mayImprove();
  }

  bool apply(const ChoiceOf<P>& choice) {
    if (!Base::apply(choice)) return false;
    if (!Base::isSolution()) return mayImprove();  // which spares testing all its choices
    return SolutionsExtend<P> || best_->beatenBy(cost());
  }

  void undo(const ChoiceOf<P>& choice) {
    noteHiddenSolutions();
    Base::undo(choice);
  }

  bool isSolution() const {
    return Base::isSolution() && (!SolutionsExtend<P> || best_->beatenBy(cost()));
  }

  Remark whyUnsafe(const ChoiceOf<P>& choice) const {
    if (Base::isSafe(choice)) return {"the bound cannot beat the best so far"};
    return Base::whyUnsafe(choice);
  }

 private:
  Cost cost() const { return refuseNan(valueAt(objective_.cost, this->adapted()), "the cost"); }

  bool mayImprove() const {
    if constexpr (std::same_as<decltype(O::bound), NoBound>) {
      return true;
    } else {
      return best_->beatenBy(refuseNan(valueAt(objective_.bound, this->adapted()), "the bound"));
    }
  }

  void noteHiddenSolutions() const {
    if constexpr (MayHideSolutions<P>) {
      if (Base::hidSolutions() && !best_->mayBeBeaten) best_->mayBeBeaten = true;
    }
  }

  O objective_;
  SharedBest best_;
};

}  // namespace detail
}  // namespace backtrack
