#pragma once

#include <backtrack/detail/limit_brake.hpp>
#include <backtrack/detail/options.hpp>
#include <backtrack/detail/search.hpp>
#include <memory>
#include <optional>
#include <type_traits>

namespace backtrack::detail {

/// Gives the address of a model's state, keeping a copy if `state()` returns by value.
template <Problem P>
class StateHolder {
 public:
  const StateOf<P>* hold(const P& model) {
    if constexpr (std::is_lvalue_reference_v<decltype(model.state())>) {
      return std::addressof(model.state());
    } else {
      return std::addressof(copy_.emplace(model.state()));
    }
  }

 private:
  std::optional<StateOf<P>> copy_;
};

/// Runs the engine from one solution to the next, on the caller's thread.
template <Problem P, class... Options>
class SequentialSource {
  static constexpr bool limited = (Setting<Options> || ...) || DependsOnHistory<P>;
  using Brakes = AtEachSolution<std::conditional_t<limited, LimitBrake, NoBrake>>;

 public:
  using Value = StateOf<P>;
  static constexpr bool dependsOnHistory = DependsOnHistory<P>;

  explicit SequentialSource(P&& model, Options&&... options)
      : search_(std::move(model)),
        interval_(findOption<Interval>(options...).value_or(Interval{})),
        brake_(makeBrake(limitsOf(options...), interval_)),
        observers_(std::forward<Options>(options)...) {
    passMemoryCap(search_.model(), options...);
  }

  BACKTRACK_ALWAYS_INLINE const Value* next() {
    if (!brake_.mayStart(search_.stats())) return nullptr;
    if (limited && !std::exchange(started_, true)) search_.seek(interval_.from);
    advanceWithinMemory(search_, brake_, observers_);
    return status() == Status::unfinished ? holder_.hold(search_.model()) : nullptr;
  }

  Status status() const { return search_.exhausted() ? Status::exhausted : brake_.status(); }
  Stats stats() const { return search_.stats(); }

  /// `withLast` keeps the solution that `next` has just given.
  Interval remaining(bool withLast) const {
    const Path from = withLast ? search_.indices() : search_.position();
    return {std::min(std::max(from, interval_.from), interval_.to), interval_.to};
  }
  static Interval nothingRemaining() { return {endOfTree(), endOfTree()}; }

 private:
  static Brakes makeBrake(const Limits& limits, const Interval& interval) {
    if constexpr (limited) {
      return Brakes(limits, interval);
    } else {
      return {};
    }
  }

  Search<P> search_;
  Interval interval_;
  Brakes brake_;
  Observers<Options...> observers_;
  StateHolder<P> holder_;
  bool started_ = false;
};

}  // namespace backtrack::detail
