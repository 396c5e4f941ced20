#pragma once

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

}  // namespace detail

/// A lazy, single-pass range of solutions. It is a handle: copies share one search and one
/// position.
template <detail::Source Source>
class SolutionView {
  using Value = typename Source::Value;

  // `++` only marks a step as pending, because `take(k)` increments once more than it reads.
  struct Shared {
    template <class... Arguments>
    explicit Shared(Arguments&&... arguments) : source(std::forward<Arguments>(arguments)...) {}

    // A loop searches when it compares with the end, so that is where the engine is inlined.
    [[gnu::always_inline]] const Value* settle() {
      if (std::exchange(pending, false)) {
        try {
          current = source.next();
        } catch (...) {
          current = nullptr;
          failed = true;
          throw;
        }
      }
      return current;
    }

    const Value* read() { return pending ? settleElsewhere() : current; }
    [[gnu::noinline]] const Value* settleElsewhere() { return settle(); }

    Source source;
    const Value* current = nullptr;
    bool pending = true;
    bool failed = false;
  };

 public:
  class Iterator {
   public:
    using value_type = Value;
    using reference = const Value&;
    using pointer = const Value*;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    Iterator() = default;
    explicit Iterator(Shared* shared) : shared_(shared) {}

    /// The reference lasts until the next step.
    reference operator*() const { return *shared_->read(); }
    pointer operator->() const { return shared_->read(); }
    [[gnu::always_inline]] bool operator==(std::default_sentinel_t /*end*/) const {
      return !shared_ || !shared_->settle();
    }

    Iterator& operator++() {
      if (shared_->read()) shared_->pending = true;
      return *this;
    }
    void operator++(int) { ++*this; }

   private:
    Shared* shared_ = nullptr;
  };

  /// An empty range.
  SolutionView() = default;

  template <class... Arguments>
  explicit SolutionView(std::in_place_t /*tag*/, Arguments&&... arguments)
      : shared_(std::make_shared<Shared>(std::forward<Arguments>(arguments)...)) {}

  /// Goes on from the first solution not yet stepped past.
  Iterator begin() const { return Iterator(shared_.get()); }
  std::default_sentinel_t end() const { return {}; }

  Status status() const {
    if (!shared_) return Status::exhausted;
    return shared_->failed ? Status::failed : shared_->source.status();
  }

  Stats stats() const { return shared_ ? shared_->source.stats() : Stats{}; }

  /// What is left after the last solution found. Pass it to a new search to go on from there.
  auto remaining() const
    requires requires(Source& source) { source.remaining(); }
  {
    return shared_->source.remaining();
  }

 private:
  std::shared_ptr<Shared> shared_;
};

}  // namespace backtrack

template <class Source>
inline constexpr bool std::ranges::enable_view<backtrack::SolutionView<Source>> = true;
template <class Source>
inline constexpr bool ranges::enable_view<backtrack::SolutionView<Source>> = true;
