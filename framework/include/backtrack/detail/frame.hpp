#pragma once

#include <algorithm>
#include <backtrack/problem.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>

namespace backtrack::detail {

/// What a recursive search keeps in the local variables of one call.
template <Problem P>
struct Frame {
  using Iterator = std::ranges::iterator_t<ChoicesOf<P>>;

  explicit Frame(const P& model)
      : choices(model.choices()), at(std::ranges::begin(choices)), end(std::ranges::end(choices)) {}

  /// Moves a new frame on to the choice at `target`, or to the end if there are fewer.
  void skipTo(std::uint64_t target) {
    using Distance = std::iter_difference_t<Iterator>;
    using Bound = std::conditional_t<sizeof(Distance) < sizeof(target), Distance, std::int64_t>;
    const auto steps = std::min<std::uint64_t>(target, std::numeric_limits<Bound>::max());
    std::ranges::advance(at, static_cast<Distance>(steps), end);
    index = target;
  }

  ChoicesOf<P> choices;
  Iterator at;
  [[no_unique_address]] std::ranges::sentinel_t<ChoicesOf<P>> end;
  std::uint64_t index = 0;
  /// A copy for `undo`: the range may give something else once the choice is applied.
  std::optional<ChoiceOf<P>> applied;
};

}  // namespace backtrack::detail
