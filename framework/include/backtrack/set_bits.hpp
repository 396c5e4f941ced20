#pragma once

#include <backtrack/portability.hpp>
#include <bit>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <range/v3/range/concepts.hpp>
#include <ranges>

namespace backtrack {

/// The positions of a word's set bits, from the lowest up.
template <std::unsigned_integral Word>
class SetBits : public std::ranges::view_interface<SetBits<Word>> {
 public:
  struct Iterator {
    using value_type = int;
    using reference = int;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;

    int operator*() const { return std::countr_zero(rest); }
    Iterator& operator++() {
      rest &= static_cast<Word>(rest - 1);
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator&) const = default;
    bool operator==(std::default_sentinel_t /*end*/) const { return rest == 0; }

    Word rest = 0;
  };

  SetBits() = default;
  explicit SetBits(Word word) : word_(word) {}

  Iterator begin() const { return {word_}; }
  std::default_sentinel_t end() const { return {}; }
  std::size_t size() const { return std::popcount(word_); }

 private:
  Word word_ = 0;
};

template <std::unsigned_integral Word>
SetBits<Word> setBits(Word word) {
  return SetBits<Word>(word);
}

}  // namespace backtrack

template <class Word>
inline constexpr bool std::ranges::enable_borrowed_range<backtrack::SetBits<Word>> = true;
#ifdef RANGES_V3_RANGE_CONCEPTS_HPP
template <class Word>
inline constexpr bool ::ranges::enable_borrowed_range<backtrack::SetBits<Word>> = true;
template <class Word>
inline constexpr bool ::ranges::enable_view<backtrack::SetBits<Word>> = true;
#endif
