#pragma once

#include <backtrack/solution_view.hpp>
#include <concepts>
#include <memory>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>

namespace backtrack {

/// A range that can say how its search ended, as those of `solutions` and `deepening` can.
template <class R>
concept SolutionRange = std::ranges::input_range<R> && requires(R& range) {
  { range.status() } -> std::same_as<Status>;
  { range.stats() } -> std::convertible_to<Stats>;
};

/// Holds any solution range with this state, to be returned from a compiled function or kept in a
/// member. It is as lazy as the range within, and its copies share one position.
template <class State>
class AnySolutions {
  struct Cursor {
    using Value = State;
    virtual ~Cursor() = default;
    virtual bool atEnd() = 0;
    virtual const State& read() = 0;
    virtual void step() = 0;
    virtual Status status() = 0;
    virtual Stats stats() = 0;
  };

  template <class R>
  struct CursorOver final : Cursor {
    explicit CursorOver(R wrapped) : range(std::move(wrapped)) {}
    bool atEnd() override { return at() == std::ranges::end(range); }
    const State& read() override { return *at(); }
    void step() override { ++at(); }
    Status status() override { return range.status(); }
    Stats stats() override { return range.stats(); }

    auto& at() { return iterator ? *iterator : iterator.emplace(std::ranges::begin(range)); }

    R range;
    std::optional<std::ranges::iterator_t<R>> iterator;
  };

 public:
  using Iterator = detail::CursorIterator<Cursor>;

  /// An empty range.
  AnySolutions() = default;

  template <class R>
    requires(!std::same_as<R, AnySolutions>) && SolutionRange<R> &&
            std::is_lvalue_reference_v<std::ranges::range_reference_t<R>> &&
            std::same_as<std::ranges::range_value_t<R>, State>
  AnySolutions(R range) : cursor_(std::make_shared<CursorOver<R>>(std::move(range))) {}

  Iterator begin() const { return Iterator(cursor_.get()); }
  std::default_sentinel_t end() const { return {}; }

  Status status() const { return cursor_ ? cursor_->status() : Status::exhausted; }
  Stats stats() const { return cursor_ ? cursor_->stats() : Stats{}; }

 private:
  std::shared_ptr<Cursor> cursor_;
};

template <SolutionRange R>
AnySolutions(R) -> AnySolutions<std::ranges::range_value_t<R>>;

}  // namespace backtrack

template <class State>
inline constexpr bool std::ranges::enable_view<backtrack::AnySolutions<State>> = true;
#ifdef RANGES_V3_RANGE_CONCEPTS_HPP
template <class State>
inline constexpr bool ::ranges::enable_view<backtrack::AnySolutions<State>> = true;
#endif
