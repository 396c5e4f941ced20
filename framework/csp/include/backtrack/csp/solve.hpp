#pragma once

// Search that learns from its dead ends. It runs on one thread, and its order may change from
// release to release.

#include <backtrack/csp/model.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/optimize.hpp>
#include <backtrack/solution_view.hpp>
#include <concepts>
#include <cstdint>
#include <memory>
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

namespace detail {

struct Settings {
  Limits limits{};
  std::uint64_t seed = 0;
  std::optional<Strategy> strategy{};
  bool isFree = true;
  /// For `enumerate`: the variables in which its solutions differ.
  std::optional<std::vector<Var>> projection{};

  void set(const Limits& given) {
    limits = {given.solutions, given.nodes, given.time,
              given.stop.stop_possible() ? given.stop : limits.stop};
  }
  void set(const std::stop_token& stop) { limits.stop = stop; }
  void set(Seed given) { seed = given.value; }
  void set(const Hint& hint) { strategy = hint.strategy; }
  void set(const Strategy& given) {
    strategy = given;
    isFree = false;
  }
};

}  // namespace detail

/// What may follow the model, in any order.
template <class T>
concept SolveOption = std::same_as<T, Limits> || std::same_as<T, std::stop_token> ||
                      std::same_as<T, Seed> || std::same_as<T, Strategy> || std::same_as<T, Hint>;

namespace detail {

template <class Wanted, class... Options>
inline constexpr int timesGiven = (0 + ... + int{std::same_as<Options, Wanted>});

template <SolveOption... Options>
Settings settingsOf(const Options&... options) {
  static_assert(((timesGiven<Options, Options...> == 1) && ...), "an option is given twice");
  static_assert(timesGiven<Strategy, Options...> + timesGiven<Hint, Options...> <= 1,
                "give a Strategy to follow throughout, or a Hint to take turns with, but not both");
  Settings settings;
  (settings.set(options), ...);
  return settings;
}

/// The source of the range that `improving` gives.
class Improving {
 public:
  using Value = Scored<Solution, std::int64_t>;

  Improving(const Model& model, const Settings& settings);
  ~Improving();

  const Value* next();
  Status status() const;
  Stats stats() const;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

/// The source of the range that `enumerate` gives.
class Enumerating : public Improving {
 public:
  using Value = Solution;
  using Improving::Improving;

  const Solution* next() {
    const auto* found = Improving::next();
    return found ? &found->solution : nullptr;
  }
};

Result<std::optional<Solution>> solveWith(const Model& model, Settings settings);

}  // namespace detail

/// One solution, or with an objective the best. The status `exhausted` proves that there is none,
/// or that this is the best. The nodes in `stats` and in Limits are decisions.
template <SolveOption... Options>
Result<std::optional<Solution>> solve(const Model& model, const Options&... options) {
  return detail::solveWith(model, detail::settingsOf(options...));
}

/// A lazy range of solutions with their costs, each better than the last. Without an objective
/// every cost is 0, so it has one at most.
template <SolveOption... Options>
SolutionView<detail::Improving> improving(const Model& model, const Options&... options) {
  return SolutionView<detail::Improving>(std::in_place, model, detail::settingsOf(options...));
}

/// A lazy range with one solution for each way to give values to `variables`. It ignores the
/// objective.
template <SolveOption... Options>
SolutionView<detail::Enumerating> enumerate(const Model& model, const List<Var>& variables,
                                            const Options&... options) {
  detail::Settings settings = detail::settingsOf(options...);
  settings.projection = variables.items();
  return SolutionView<detail::Enumerating>(std::in_place, model, settings);
}

}  // namespace backtrack::csp
