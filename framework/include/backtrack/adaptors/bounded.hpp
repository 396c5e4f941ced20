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

  Cost cost() const { return cost_.load(std::memory_order_relaxed); }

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
/// Only where it is `Observed` does it keep what `consequences` needs.
template <Problem P, ObjectiveFor<P> O, bool Observed = true>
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
    const bool alive = Base::apply(choice);
    if constexpr (Observed && applyMayFail) alive_ = alive;
    if (!alive) return false;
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
    if constexpr (hasBound) {
      if (Base::isSafe(choice)) return cannotBeat("the bound", bound());
    }
    return Base::whyUnsafe(choice);
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    if (!alive_) return all;
    if (Base::isSolution()) {
      all.cost = printing::concat(cost());
      if (!best_->beatenBy(cost())) {
        (SolutionsExtend<P> ? all.forced : all.failure).push_back(cannotBeat("the cost", cost()));
      }
    } else if constexpr (hasBound) {
      all.bound = printing::concat(bound());
      if (!mayImprove()) all.failure.push_back(cannotBeat("the bound", bound()));
    }
    return all;
  }

 private:
  static constexpr bool hasBound = !std::same_as<decltype(O::bound), NoBound>;
  static constexpr bool applyMayFail =
      !std::is_void_v<decltype(std::declval<P&>().apply(std::declval<const ChoiceOf<P>&>()))>;

  template <class Value>
  Remark cannotBeat(const char* what, Value value) const {
    return {
        printing::concat(what, ", ", value, ", cannot beat the best so far (", best_->cost(), ")")};
  }

  auto bound() const { return refuseNan(valueAt(objective_.bound, this->adapted()), "the bound"); }
  Cost cost() const { return refuseNan(valueAt(objective_.cost, this->adapted()), "the cost"); }

  bool mayImprove() const {
    if constexpr (hasBound) {
      return best_->beatenBy(bound());
    } else {
      return true;
    }
  }

  void noteHiddenSolutions() const {
    if constexpr (MayHideSolutions<P>) {
      if (Base::hidSolutions() && !best_->mayBeBeaten) best_->mayBeBeaten = true;
    }
  }

  O objective_;
  SharedBest best_;
  bool alive_ = true;  // a state that the model itself refused may have no cost or bound
};

}  // namespace detail
}  // namespace backtrack
