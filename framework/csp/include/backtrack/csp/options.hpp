#pragma once

// What may be asked of the search that learns.

#include <backtrack/csp/strategy.hpp>
#include <backtrack/limits.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <stop_token>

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

namespace detail {

template <class Wanted, class... Options>
inline constexpr int timesGiven = (0 + ... + (std::same_as<Options, Wanted> ? 1 : 0));

}  // namespace detail

/// These come in any order.
template <class T>
concept SolveOption =
    detail::timesGiven<T, Limits, std::stop_token, Seed, Strength, Strategy, Hint, Assume> == 1;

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

  void set(const Limits& given) {
    limits = {given.solutions, given.nodes, given.time,
              given.stop.stop_possible() ? given.stop : limits.stop};
  }
  void set(const std::stop_token& stop) { limits.stop = stop; }
  void set(Seed given) { seed = given.value; }
  void set(Strength given) { strength = std::max(strength, given); }
  void set(const Assume& given) { assumptions = given.conditions.items(); }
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

  Limits limits{};
  std::uint64_t seed = 0;
  Strength strength = Strength::value;
  std::optional<Strategy> strategy{};
  bool isFree = true;
  std::vector<Condition> assumptions{};
  /// For `enumerate`: the variables in which its solutions differ.
  std::optional<std::vector<Var>> projection{};
};

}  // namespace detail
}  // namespace backtrack::csp
