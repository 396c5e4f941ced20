#pragma once

#include <backtrack/detail/options.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/path.hpp>
#include <backtrack/scheduling.hpp>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <range/v3/range/concepts.hpp>
#include <ranges>
#include <utility>

namespace backtrack {
namespace detail {

/// `next` searches for one more solution, and gives null at the end.
template <class S>
concept Source = requires(S& source) {
  { source.next() } -> std::same_as<const typename S::Value*>;
  { source.status() } -> std::same_as<Status>;
  { source.stats() } -> std::convertible_to<Stats>;
};

/// A search and the place that its reader has reached.
template <Source S>
class Cursor {
 public:
  using Value = typename S::Value;

  template <class... Arguments>
  explicit Cursor(Arguments&&... arguments) : source_(std::forward<Arguments>(arguments)...) {}

  // A loop searches when it compares with the end, so that is where the engine is inlined.
  BACKTRACK_ALWAYS_INLINE bool atEnd() {
    if (stage_ == Stage::steppedPast) {
      stage_ = Stage::found;
      try {
        current_ = source_.next();
      } catch (...) {
        current_ = nullptr;
        failed_ = true;
        throw;
      }
    }
    return current_ == nullptr;
  }

  const Value& read() {
    if (stage_ == Stage::steppedPast) search();
    stage_ = Stage::read;
    return *current_;
  }

  /// It does not search for the next, because `take(k)` steps once more than it reads.
  void step() {
    if (stage_ == Stage::steppedPast) search();
    if (current_) stage_ = Stage::steppedPast;
  }

  bool holdsSolution() const { return current_ && stage_ != Stage::steppedPast; }
  bool holdsUnreadSolution() const { return current_ && stage_ == Stage::found; }

  const S& source() const { return source_; }
  Status status() const { return failed_ ? Status::failed : source_.status(); }

 private:
  enum class Stage { found, read, steppedPast };  // of the current solution

  BACKTRACK_NEVER_INLINE void search() { atEnd(); }

  S source_;
  const Value* current_ = nullptr;
  Stage stage_ = Stage::steppedPast;
  bool failed_ = false;
};

template <class C>
class CursorIterator {
 public:
  using value_type = typename C::Value;
  using reference = const value_type&;
  using pointer = const value_type*;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::input_iterator_tag;

  CursorIterator() = default;
  explicit CursorIterator(C* cursor) : cursor_(cursor) {}

  /// The reference lasts until the next step.
  reference operator*() const { return cursor_->read(); }
  pointer operator->() const { return std::addressof(cursor_->read()); }
  BACKTRACK_ALWAYS_INLINE bool operator==(std::default_sentinel_t /*end*/) const {
    return !cursor_ || cursor_->atEnd();
  }

  CursorIterator& operator++() {
    cursor_->step();
    return *this;
  }
  void operator++(int) { ++*this; }

 private:
  C* cursor_ = nullptr;
};

}  // namespace detail

/// A lazy, single-pass range of solutions. It is a handle: copies share one search and one
/// position.
template <detail::Source Source>
class SolutionView {
  using Cursor = detail::Cursor<Source>;
  static constexpr bool resumable = requires(const Source& source) { source.remaining(true); };

 public:
  using Iterator = detail::CursorIterator<Cursor>;

  /// An empty range.
  SolutionView() = default;

  template <class... Arguments>
  explicit SolutionView(std::in_place_t /*tag*/, Arguments&&... arguments)
      : cursor_(std::make_shared<Cursor>(std::forward<Arguments>(arguments)...)) {}

  /// Goes on from the first solution not yet stepped past.
  Iterator begin() const { return Iterator(cursor_.get()); }
  std::default_sentinel_t end() const { return {}; }

  Status status() const { return cursor_ ? cursor_->status() : Status::exhausted; }
  /// Stats, or a source's own kind of them.
  auto stats() const {
    using Kind = std::remove_cvref_t<decltype(cursor_->source().stats())>;
    return cursor_ ? cursor_->source().stats() : Kind{};
  }

  /// The solutions that were neither read nor stepped past. Pass it to a new search to get them.
  auto remaining() const
    requires resumable && detail::Resumable<Source>
  {
    return cursor_ ? cursor_->source().remaining(cursor_->holdsUnreadSolution())
                   : Source::nothingRemaining();
  }

  /// The solutions that were not stepped past, which a new `begin()` would give.
  auto remainingWithCurrent() const
    requires resumable && detail::Resumable<Source>
  {
    return cursor_ ? cursor_->source().remaining(cursor_->holdsSolution())
                   : Source::nothingRemaining();
  }

 private:
  std::shared_ptr<Cursor> cursor_;
};

}  // namespace backtrack

template <class Source>
inline constexpr bool std::ranges::enable_view<backtrack::SolutionView<Source>> = true;
#ifdef RANGES_V3_RANGE_CONCEPTS_HPP
template <class Source>
inline constexpr bool ::ranges::enable_view<backtrack::SolutionView<Source>> = true;
#endif
