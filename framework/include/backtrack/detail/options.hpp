#pragma once

// Sorts the arguments that follow the model, which may come in any order.

#include <backtrack/limits.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/path.hpp>
#include <backtrack/scheduling.hpp>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack {
namespace detail {

template <class T>
concept LimitOption = OneOf<std::remove_cvref_t<T>, Limits, StopToken>;

template <class T>
concept SchedulerOption =
    OneOf<std::remove_cvref_t<T>, Threads, Shard, Snapshot, OnSave, OnProgress>;

template <class T>
concept Setting =
    LimitOption<T> || SchedulerOption<T> || OneOf<std::remove_cvref_t<T>, Interval, MemoryCap>;

template <class... Options>
concept AnyScheduled = (SchedulerOption<Options> || ...);

template <class Wanted, class... Options>
concept HasOption = OneOf<Wanted, std::remove_cvref_t<Options>...>;

// A compiler quotes the line of a constraint that fails, so each of these ends in its reason.
template <class P>
concept Resumable = !DependsOnHistory<P>;  // cannot resume: its paths depend on what it has visited
template <class P, class... Ts>
concept IntervalFits =
    !HasOption<Interval, Ts...> || !DependsOnHistory<P>;  // no Interval: paths depend on history
template <class P, class... Ts>
concept CapFits =
    !HasOption<MemoryCap, Ts...> || CapsMemory<P>;  // a MemoryCap needs a table, as in skipSeen

/// Observers follow one search step by step, so they do not mix with the scheduler.
template <class P, class... Options>
concept SoundlyScheduled =
    !AnyScheduled<Options...> || (Splittable<P> && (Setting<Options> && ...));

template <class P, class... Options>
concept OptionsFit =
    IntervalFits<P, Options...> && CapFits<P, Options...> && SoundlyScheduled<P, Options...>;

template <class Wanted, class... Options>
std::optional<Wanted> findOption(const Options&... options) {
  static_assert((0 + ... + int{std::same_as<Options, Wanted>}) <= 1, "an option is given twice");
  std::optional<Wanted> found;
  [[maybe_unused]] const auto consider = [&]<class Option>(const Option& option) {
    if constexpr (std::same_as<Option, Wanted>) found = option;
  };
  (consider(options), ...);
  return found;
}

template <class... Options>
Limits limitsOf(const Options&... options) {
  Limits limits = findOption<Limits>(options...).value_or(Limits{});
  if (auto stop = findOption<StopToken>(options...); stop && stop->stop_possible()) {
    if (limits.stop.stop_possible() && limits.stop != *stop) {
      throw std::invalid_argument(
          "an option is given twice: a stop token, and Limits with another");
    }
    limits.stop = std::move(*stop);
  }
  return limits;
}

/// Tells the model of a MemoryCap among the options.
template <class P, class... Options>
void passMemoryCap([[maybe_unused]] P& model, [[maybe_unused]] const Options&... options) {
  if constexpr (HasOption<MemoryCap, Options...>) {
    model.capMemory(*findOption<MemoryCap>(options...));
  }
}

/// Passes each step to the observers among the options. It refers to an lvalue and owns an rvalue.
template <class... Options>
class Observers {
 public:
  explicit Observers(Options&&... options) : observers_(std::forward<Options>(options)...) {}

  template <class P>
  void operator()(const Step<P>& step) {
    std::apply([&](auto&... observer) { (observer(step), ...); }, observers_);
  }

 private:
  struct Ignored : NoObserver {
    template <Setting S>
    explicit Ignored(const S& /*setting*/) {}
  };

  std::tuple<std::conditional_t<Setting<Options>, Ignored, Options>...> observers_;
};

}  // namespace detail

/// What may follow the model in `count`, `first` and `solutions`.
template <class T, class P>
concept SearchOption = detail::Setting<T> || Observer<std::remove_reference_t<T>, P>;

}  // namespace backtrack
