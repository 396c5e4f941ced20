#pragma once

// What may be asked of the search that learns.

#include <backtrack/csp/solver_step.hpp>
#include <backtrack/csp/strategy.hpp>
#include <backtrack/scheduling.hpp>
#include <backtrack/stop.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <stdexcept>

namespace backtrack::csp {

/// The same seed gives the same run.
struct Seed {
  std::uint64_t value = 0;
};

/// A strategy that a free search takes turns with, where a bare Strategy is followed throughout.
struct Hint {
  Strategy strategy{};
};

/// Conditions that hold for one call only.
struct Assume {
  List<Condition> conditions{};
};

/// Values to try first. It is advice: they may be wrong, or out of range.
struct WarmStart {
  List<Var> variables{};
  List<std::int64_t> values{};
};

/// Makes a search that follows a Strategy start again, with all that it has learnt.
struct Restarts {
  /// How many conflicts each run may take. Runs count from 0.
  std::function<std::uint64_t(std::uint64_t run)> conflictsOf{};
};

/// The variables of which a search for better solutions keeps most as in the best, and frees the
/// rest. A free search does that anyway, with all the variables.
struct Neighbourhood {
  List<Var> variables{};
  double keptShare = 0.8;  ///< At first. The search adapts it.
};

namespace detail {

template <class Wanted, class... Options>
inline constexpr int timesGiven = (0 + ... + (std::same_as<Options, Wanted> ? 1 : 0));

/// Limits without a stop token of their own take this one.
inline Limits withStop(Limits limits, const StopToken& stop) {
  if (!limits.stop.stop_possible()) limits.stop = stop;
  return limits;
}

}  // namespace detail

/// These come in any order.
template <class T>
concept SolveOption =
    detail::timesGiven<T, Limits, StopToken, Seed, Strength, Strategy, Hint, Assume, WarmStart,
                       Restarts, Neighbourhood, Threads, OnProgress> == 1;

namespace detail {

struct Question {
  template <SolveOption... Options>
  explicit Question(const Options&... options) {
    static_assert(((timesGiven<Options, Options...> == 1) && ...), "an option is given twice");
    static_assert(
        timesGiven<Strategy, Options...> + timesGiven<Hint, Options...> <= 1,
        "give a Strategy to follow throughout, or a Hint to take turns with, but not both");
    (set(options), ...);
  }

  void set(const Limits& given) { limits = withStop(given, limits.stop); }
  void set(const StopToken& stop) { limits.stop = stop; }
  void set(Seed given) { seed = given.value; }
  void set(Strength given) { strength = std::max(strength, given); }
  void set(const Assume& given) { assumptions = given.conditions.items(); }
  void set(const WarmStart& given) { warmStart = given; }
  void set(const Restarts& given) { restarts = given; }
  void set(const Neighbourhood& given) { neighbourhood = given; }
  void set(Threads given) { threads = given.resolved(); }
  void set(const OnProgress& given) { onProgress = given; }
  void set(const Hint& hint) {
    set(hint.strategy.strength);
    strategy = hint.strategy;
  }
  void set(const Strategy& given) {
    set(given.strength);
    const bool asksOnlyForStrength = given.strength != Strength::value && given.phases.empty() &&
                                     given.order == Strategy{}.order &&
                                     given.values == Strategy{}.values;
    if (asksOnlyForStrength) return;
    strategy = given;
    isFree = false;
  }

  template <SolverObserver O>
  void watch(O& given) {
    if (threads > 1) throw std::invalid_argument("an observer cannot watch several threads");
    observer = [&given](const SolverStep& step) {
      given(step);
      if constexpr (requires { given.isCut(); }) {
        return !given.isCut();
      } else {
        return true;
      }
    };
  }

  Limits limits{};
  std::uint64_t seed = 0;
  Strength strength = Strength::value;
  std::optional<Strategy> strategy{};
  bool isFree = true;
  std::vector<Condition> assumptions{};
  WarmStart warmStart{};
  Restarts restarts{};
  Neighbourhood neighbourhood{};
  std::size_t threads = 1;
  OnProgress onProgress{};
  std::function<bool(const SolverStep&)> observer{};  ///< It gives false once it wants no more.
  /// For `enumerate`: the variables in which its solutions differ.
  std::optional<std::vector<Var>> projection{};
};

}  // namespace detail
}  // namespace backtrack::csp
