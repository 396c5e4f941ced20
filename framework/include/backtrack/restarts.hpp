#pragma once

#include <backtrack/adaptors/shuffled.hpp>
#include <backtrack/detail/rounds.hpp>
#include <backtrack/first.hpp>
#include <backtrack/random.hpp>
#include <bit>
#include <cstdint>

namespace backtrack {

/// The sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ... of Luby, Sinclair and Zuckerman, from `index` 1.
constexpr std::uint64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

struct Restarts {
  std::uint64_t seed = 0;
  std::uint64_t nodes = 256;  ///< Round i may enter `nodes * luby(i)` nodes.
};

/// Looks for one solution in `makeModel(seed)` with ever new seeds, giving up on each after a
/// while. The rounds grow without bound, so `exhausted` proves that there is none.
template <std::invocable<std::uint64_t> Make,
          Problem P = std::invoke_result_t<Make&, std::uint64_t>,
          detail::SequentialOption<P>... Options>
Result<std::optional<StateOf<P>>> firstWithRestarts(Make makeModel, Restarts restarts,
                                                    Options&&... options) {
  detail::Rounds rounds(detail::limitsOf(options...));
  detail::Observers<Options...> observers(std::forward<Options>(options)...);
  for (std::uint64_t round = 1;; ++round) {
    Limits limits = rounds.left();
    const auto unit = std::clamp<std::uint64_t>(restarts.nodes, 1, unlimited / luby(round));
    const bool lastRound = limits.nodes <= unit * luby(round);
    if (!lastRound) limits.nodes = unit * luby(round);

    P model = makeModel(Random::derive(restarts.seed, round));
    detail::passMemoryCap(model, options...);
    auto result = first(std::move(model), limits, observers);
    rounds.spend(result.stats);
    result.stats = rounds.spent();
    if (result.status != Status::nodeLimit || lastRound) return result;
  }
}

/// The same, where each round shuffles the model's choices.
template <Problem P, detail::SequentialOption<detail::Shuffled<P>>... Options>
  requires std::copy_constructible<P>
Result<std::optional<StateOf<P>>> firstWithRestarts(const P& model, Restarts restarts,
                                                    Options&&... options) {
  const auto makeModel = [&](std::uint64_t seed) { return shuffled(model, seed); };
  return firstWithRestarts(makeModel, restarts, std::forward<Options>(options)...);
}

}  // namespace backtrack
