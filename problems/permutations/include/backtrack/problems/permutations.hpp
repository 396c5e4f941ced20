#pragma once

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/permutations/crowding.hpp>
#include <backtrack/problems/permutations/kinds.hpp>
#include <concepts>
#include <cstdint>
#include <iomanip>
#include <limits>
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

inline constexpr std::size_t tail = 5;

/// The 120 orders of five places.
inline constexpr auto tailOrders = [] {
  std::array<std::array<std::uint8_t, tail>, 120> orders{};
  std::array<std::uint8_t, tail> order{0, 1, 2, 3, 4};
  for (auto& entry : orders) {
    entry = order;
    std::ranges::next_permutation(order);
  }
  return orders;
}();
}  // namespace permutations::detail

/// The distinct arrangements of some items, in the lexicographic order of the items' first
/// positions. `keep(prefix)` sees each prefix as it grows, and prunes those that it refuses.
///
/// One array holds the chosen prefix and then the unused items, still in order. A choice is the
/// place of an unused item, which moves up to the end of the prefix. Nearly all nodes lie in the
/// last five levels, so in a large tree that refuses nothing those are one level of 120 choices.
template <std::copyable T,
          std::predicate<std::span<const T>> Keep = permutations::detail::AnyPrefix>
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
    chosen_.assign(items_.begin(), at(std::min(length_, size_)));
    const bool repeats =
        std::ranges::any_of(order, [&](std::size_t place) { return kinds[place] != place; });
    compares_ = options.derangements || repeats;
    if (options.derangements && repeats) crowding_ = {kinds, length_};
    if (length_ == size_ && size_ >= 2 * tail && !compares_ && !prunes) tailDepth_ = size_ - tail;
    if (options.derangements) {
      if (!std::equality_comparable<T>)
        throw std::invalid_argument("derangements need items with ==");
      forbidden_ = std::move(items);
    }
  }

  /// A solution; before that, the whole array.
  const std::vector<T>& state() const { return isSolution() ? chosen_ : items_; }
  bool isSolution() const { return depth_ >= length_; }

  /// The items that are not chosen yet, in order. They are a key for `tabulate`, unless `keep`
  /// prunes.
  auto unused() const { return items_ | std::views::drop(depth_); }

  auto choices() const {
    return std::views::iota(depth_, depth_ == tailDepth_ ? depth_ + tailOrders.size() : size_);
  }

  bool isSafe(std::size_t place) const {
    return !compares_ || (!repeatsItsNeighbour(place) && !startedHere(place));
  }

  bool apply(std::size_t place) {
    if (depth_ == tailDepth_) {
      arrangeTail(tailOrders[place - depth_]);
      return true;
    }
    const std::size_t end = depth_++;
    for (auto from = place; from > end; --from) std::ranges::iter_swap(at(from), at(from - 1));
    chosen_[end] = items_[end];
    if (crowding_.isWatching() && !crowding_.take(end, place)) return false;
    if constexpr (prunes) return keep_(std::span<const T>(items_.data(), depth_));
    return true;
  }

  void undo(std::size_t place) {
    if (depth_ > tailDepth_) {
      depth_ = tailDepth_;
      return;
    }
    for (std::size_t from = --depth_; from < place; ++from) {
      std::ranges::iter_swap(at(from), at(from + 1));
    }
    if (crowding_.isWatching()) crowding_.putBack(depth_, place);
  }

  std::size_t stepsIn(std::size_t /*place*/) const { return depth_ == tailDepth_ ? tail : 1; }

  std::string describe(std::size_t place) const {
    if (depth_ != tailDepth_) return printing::concat<T>(items_[place]);
    std::vector<T> last;
    for (const auto from : tailOrders[place - depth_]) last.push_back(items_[depth_ + from]);
    return printing::concat(last);
  }

  std::string whyUnsafe(std::size_t place) const {
    return startedHere(place) ? "it started in this position" : "an equal item was tried here";
  }

  Consequences consequences() const {
    if (depth_ == 0 || !crowding_.isWatching()) return {};
    const auto kind = crowding_.crowdedKind(depth_ - 1);
    if (!kind) return {};
    return {.failure = {{"too few other items are left for the positions that started with " +
                         quoted(forbidden_[*kind])}}};
  }

  std::string draw() const {
    const auto textOf = [](const std::vector<T>& items, std::size_t begin, std::size_t end) {
      std::vector<std::string> texts;
      for (; begin < end; ++begin) texts.push_back(quoted(items[begin]));
      return printing::concat(texts);
    };
    return printing::concat("chosen: ", textOf(chosen_, 0, depth_),
                            "\nunused: ", textOf(items_, depth_, items_.size()));
  }

 private:
  static constexpr std::size_t tail = permutations::detail::tail;
  static constexpr const auto& tailOrders = permutations::detail::tailOrders;

  /// In quotes unless it is one word, so that the items of a list can be told apart.
  static std::string quoted(const T& item) {
    const std::string text = printing::concat<T>(item);
    const bool isWord = !text.empty() && text.find_first_of(" \t\n\"") == std::string::npos;
    return isWord ? text : printing::concat(std::quoted(text));
  }

  auto at(std::size_t place) { return items_.begin() + static_cast<std::ptrdiff_t>(place); }

  /// It reads all five items before it writes any, so that no load waits behind a store.
  void arrangeTail(const std::array<std::uint8_t, tail>& order) {
    const auto from = items_.cend() - tail;
    std::array<T, tail> last{from[order[0]], from[order[1]], from[order[2]], from[order[3]],
                             from[order[4]]};
    auto to = chosen_.end() - tail;
    for (T& item : last) *to++ = std::move(item);
    depth_ = size_;
  }

  bool repeatsItsNeighbour(std::size_t place) const {
    return place > depth_ && permutations::detail::equal<T>(items_[place], items_[place - 1]);
  }

  bool startedHere(std::size_t place) const {
    return !forbidden_.empty() && permutations::detail::equal<T>(items_[place], forbidden_[depth_]);
  }

  std::vector<T> items_;
  std::vector<T> chosen_;
  std::vector<T> forbidden_;  // for derangements, the items as given
  std::size_t depth_ = 0;
  std::size_t size_ = 0;
  std::size_t length_;
  std::size_t tailDepth_ = std::numeric_limits<std::size_t>::max();
  bool compares_ = false;
  permutations::detail::Crowding crowding_;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
