#pragma once

#include <algorithm>
#include <backtrack/problem.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>
#include <utility>

namespace backtrack::detail {

/// The choices of a node that are yet to be tried. It keeps the range, which the iterators may
/// point into.
template <std::ranges::input_range Range>
struct OpenChoices {
  template <HasChoices P>
  explicit OpenChoices(const P& model)
      : choices(model.choices()), at(std::ranges::begin(choices)), end(std::ranges::end(choices)) {}

  Range choices;
  std::ranges::iterator_t<Range> at;
  [[no_unique_address]] std::ranges::sentinel_t<Range> end;
};

/// The iterators of a borrowed range, such as `iota` or `setBits`, need no range.
template <std::ranges::input_range Range>
  requires std::ranges::borrowed_range<Range>
struct OpenChoices<Range> {
  template <HasChoices P>
  explicit OpenChoices(const P& model) : OpenChoices(std::in_place, model.choices()) {}
  OpenChoices(std::in_place_t /*tag*/, Range choices)
      : at(std::ranges::begin(choices)), end(std::ranges::end(choices)) {}

  std::ranges::iterator_t<Range> at;
  [[no_unique_address]] std::ranges::sentinel_t<Range> end;
};

/// What a recursive search keeps in the local variables of one call.
template <Problem P>
struct Frame : OpenChoices<ChoicesOf<P>> {
  using OpenChoices<ChoicesOf<P>>::OpenChoices;

  /// Moves a new frame on to the choice at `target`, or to the end if there are fewer.
  void skipTo(std::uint64_t target) {
    using Distance = std::ranges::range_difference_t<ChoicesOf<P>>;
    using Bound = std::conditional_t<sizeof(Distance) < sizeof(target), Distance, std::int64_t>;
    const auto steps = std::min<std::uint64_t>(target, std::numeric_limits<Bound>::max());
    if (isTooLongToMeasure()) {
      std::ranges::advance(this->at, static_cast<Distance>(steps));
    } else {
      std::ranges::advance(this->at, static_cast<Distance>(steps), this->end);
    }
    index = target;
  }

  /// In libc++, the length of an `iota` of 2^63 numbers or more comes out negative.
  bool isTooLongToMeasure() const {
    if constexpr (std::sized_sentinel_for<decltype(this->end), decltype(this->at)>)
      return this->end - this->at < 0;
    return false;
  }

  std::uint64_t index = 0;
  /// A copy for `undo`: the range may give something else once the choice is applied.
  std::optional<ChoiceOf<P>> applied;
};

/// What a cap on memory counts for each level of the engine's stack.
template <Problem P>
constexpr std::size_t bytesPerLevel = sizeof(Frame<P>) + 128;

}  // namespace backtrack::detail
