#pragma once

#include <algorithm>
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/permutations/kinds.hpp>
#include <concepts>
#include <initializer_list>
#include <numeric>
#include <ranges>
#include <span>
#include <string>
#include <vector>

namespace backtrack {
namespace permutations::detail {
struct AnyPrefix {
  template <class T>
  bool operator()(std::span<const T> /*prefix*/) const {
    return true;
  }
};
}  // namespace permutations::detail

/// The distinct arrangements of some items, in the lexicographic order of the items' first
/// positions. `keep(prefix)` sees each prefix as it grows, and prunes those that it refuses.
///
/// One array holds the chosen prefix and then the unused items, still in order. A choice is the
/// place of an unused item, which moves up to the end of the prefix.
template <std::copyable T, std::predicate<std::span<const T>> Keep = permutations::detail::AnyPrefix>
class Permutations {
  static constexpr bool prunes = !std::same_as<Keep, permutations::detail::AnyPrefix>;

 public:
  explicit Permutations(std::vector<T> items, permutations::Options options = {}, Keep keep = {})
      : length_(options.length.value_or(items.size())), keep_(std::move(keep)) {
    const auto kinds = permutations::detail::kindsOf(items);
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return kinds[place]; });
    for (const auto place : order) items_.push_back(items[place]);

    size_ = length_ > items.size() ? 0 : items.size();
    whole_ = length_ == items.size();
    compares_ = options.derangements || std::ranges::any_of(order, [&](std::size_t place) {
                  return kinds[place] != place;
                });
    if (options.derangements) {
      if (!std::equality_comparable<T>) throw std::invalid_argument("derangements need items with ==");
      forbidden_ = std::move(items);
    }
    // The last item is in its place already; it needs a level only if it may be refused there.
    if (whole_ && length_ > 1 && !options.derangements && !prunes) --length_;
  }

  const std::vector<T>& state() const { return whole_ ? items_ : prefix_; }
  auto choices() const { return std::views::iota(depth_, size_); }
  bool isSolution() const { return depth_ == length_; }

  bool isSafe(std::size_t place) const {
    return !compares_ || (!repeatsItsNeighbour(place) && !startedHere(place));
  }

  bool apply(std::size_t place) {
    const std::size_t end = depth_++;
    for (; place > end; --place) std::ranges::iter_swap(at(place), at(place - 1));
    if (!whole_) prefix_.push_back(items_[end]);
    if constexpr (prunes) return keep_(std::span<const T>(items_.data(), depth_));
    return true;
  }

  void undo(std::size_t place) {
    if (!whole_) prefix_.pop_back();
    for (std::size_t from = --depth_; from < place; ++from) {
      std::ranges::iter_swap(at(from), at(from + 1));
    }
  }

  std::string describe(std::size_t place) const { return detail::toText<T>(items_[place]); }

  std::string whyUnsafe(std::size_t place) const {
    return startedHere(place) ? "it started in this position" : "an equal item was tried here";
  }

  std::string draw() const {
    const auto end = items_.begin() + (isSolution() ? std::ssize(state()) : depth_);
    return detail::concat("chosen: ", detail::toText(std::vector<T>(items_.begin(), end)),
                          "\nunused: ", detail::toText(std::vector<T>(end, items_.end())));
  }

 private:
  auto at(std::size_t place) { return items_.begin() + static_cast<std::ptrdiff_t>(place); }

  bool repeatsItsNeighbour(std::size_t place) const {
    return place > depth_ && permutations::detail::equal<T>(items_[place], items_[place - 1]);
  }

  bool startedHere(std::size_t place) const {
    return !forbidden_.empty() && permutations::detail::equal<T>(items_[place], forbidden_[depth_]);
  }

  std::vector<T> items_;
  std::vector<T> prefix_;     // a copy, kept only where the state is shorter than the array
  std::vector<T> forbidden_;  // for derangements, the items as given
  std::size_t depth_ = 0;
  std::size_t size_ = 0;
  std::size_t length_;
  bool whole_ = false;
  bool compares_ = false;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
